import { HeartPulse } from "lucide-react";
import { lazy } from "react";
import { type Feature, t } from "../../lib";
import { Damaged } from "./Damaged";

export const feature: Feature = {
  screens: [
    { id: "health", title: t("Health"), icon: HeartPulse, order: 72, component: lazy(() => import("./HealthScreen")) },
  ],
  slots: { banner: Damaged },
};
