import { Activity, ChartColumn } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";

export const feature: Feature = {
  screens: [
    {
      id: "dashboard",
      title: t("Dashboard"),
      icon: ChartColumn,
      order: 70,
      component: lazy(() => import("./DashboardScreen")),
    },
    { id: "jobs", title: t("Jobs"), icon: Activity, order: 71, component: lazy(() => import("./JobsScreen")) },
  ],
};
