import { Bell } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";
import { startAlerts } from "./alerts";

export const feature: Feature = {
  settings: [{ id: "alerts", title: t("Alerts"), icon: Bell, order: 20, component: lazy(() => import("./Settings")) }],
  start: startAlerts,
};
