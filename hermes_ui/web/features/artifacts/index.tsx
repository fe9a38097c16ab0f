import { Shapes } from "lucide-react";
import { type Feature, getChatId, getRoute, lazy, listen, onEvent, t, useOpen } from "../../lib";
import { attempt } from "../../ui";
import { Chips, PreviewButton } from "./InChat";
import { type Artifact, show, showFound } from "./store";

/** Shows what the open chat has just made, unless the panel is in use for something else. */
function offer({ session_id, artifact }: { session_id: string; artifact: Artifact }) {
  const free = (useOpen.getState().panel ?? "artifacts") === "artifacts";
  if (free && getRoute().screen === "chat" && getChatId() === session_id) {
    void attempt(() => showFound(artifact, session_id, true));
  }
}

export const feature: Feature = {
  panels: [
    {
      id: "artifacts",
      title: t("Artifacts"),
      icon: Shapes,
      wide: true,
      order: 10,
      component: lazy(() => import("./Panel")),
    },
  ],
  slots: { messageFooter: Chips, codeAction: PreviewButton },
  start() {
    listen("artifact.open", show);
    onEvent("artifact", offer);
  },
};
