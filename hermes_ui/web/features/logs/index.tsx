import { ScrollText } from "lucide-react";
import { type Feature, lazy, openPanel, t } from "../../lib";

export const feature: Feature = {
  panels: [{ id: "logs", title: t("Logs"), icon: ScrollText, order: 80, component: lazy(() => import("./Logs")) }],
  commands: [{ title: t("Show logs"), icon: ScrollText, keys: ["g l"], run: () => openPanel("logs") }],
};
