import { Bot } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";
import { Switcher } from "./Switcher";

export const feature: Feature = {
  screens: [{ id: "agents", title: t("Agents"), icon: Bot, order: 5, component: lazy(() => import("./Agents")) }],
  slots: { header: Switcher },
};
