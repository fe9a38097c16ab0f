import { DEFAULT_AGENT, type Feature, lazy, useAgent, useApi } from "../../lib";

const Strip = lazy(() => import("./Strip"));

function FirstRun() {
  const dismissed = useApi<{ setup_dismissed: boolean }>("settings").data?.setup_dismissed;
  return useAgent() === DEFAULT_AGENT && dismissed === false ? <Strip /> : null;
}

export const feature: Feature = { slots: { chatWelcome: FirstRun } };
