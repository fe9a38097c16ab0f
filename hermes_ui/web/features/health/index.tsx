import { HeartPulse } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";
import { Damaged } from "./Damaged";

export const feature: Feature = {
  screens: [
    { id: "health", title: t("Health"), icon: HeartPulse, order: 72, component: lazy(() => import("./HealthScreen")) },
  ],
  slots: { banner: Damaged },
};
