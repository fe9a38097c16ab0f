import { Sparkles } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";

export const feature: Feature = {
  screens: [
    {
      id: "skills",
      title: t("Skills"),
      icon: Sparkles,
      order: 30,
      keys: "g s",
      component: lazy(() => import("./Skills")),
    },
  ],
};
