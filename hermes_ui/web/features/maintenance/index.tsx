import { Info, SlidersHorizontal } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";

export const feature: Feature = {
  settings: [
    {
      id: "hermes",
      title: t("Hermes"),
      icon: SlidersHorizontal,
      order: 70,
      component: lazy(() => import("./HermesSettings")),
    },
    { id: "about", title: t("About and updates"), icon: Info, order: 99, component: lazy(() => import("./About")) },
  ],
};
