import { Brain } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";

export const feature: Feature = {
  screens: [
    {
      id: "memory",
      title: t("Memory"),
      icon: Brain,
      order: 31,
      keys: "g m",
      component: lazy(() => import("./Memory")),
    },
  ],
};
