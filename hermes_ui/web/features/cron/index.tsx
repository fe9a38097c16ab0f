import { CalendarClock } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";

export const feature: Feature = {
  screens: [
    {
      id: "cron",
      title: t("Cron"),
      icon: CalendarClock,
      order: 32,
      keys: "g r",
      component: lazy(() => import("./Cron")),
    },
  ],
};
