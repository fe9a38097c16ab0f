import { Power } from "lucide-react";
import { api, t, useSaid } from "../../lib";
import { Button, Notice, Spinner, useAction } from "../../ui";
import { type Gateway, useGateway } from "./state";

/** The one button that ends each problem. */
const FIXES: Partial<Record<Gateway["state"], { label: string; path: string }>> = {
  down: { label: t("Start Hermes"), path: "gateway/start" },
  api_off: { label: t("Turn the API on"), path: "gateway/start" },
  refused: { label: t("Restart Hermes"), path: "gateway/restart" },
};

export function Problem() {
  const { data, mutate } = useGateway();
  const said = useSaid();
  const repair = useAction(async (path: string) => mutate(await api.post<Gateway>(path)), { inline: true });
  if (!data || data.state === "up") return null;
  if (repair.busy || data.state === "starting") {
    return <Notice actions={<Spinner />}>{t("The Hermes gateway is starting.")}</Notice>;
  }
  const fix = FIXES[data.state];
  const button = fix && (
    <Button small variant="primary" icon={Power} onClick={() => repair.run(fix.path)}>
      {fix.label}
    </Button>
  );
  return (
    <Notice tone={repair.error ? "danger" : "warn"} actions={button}>
      {repair.error?.message ?? said(data.message)}
    </Notice>
  );
}
