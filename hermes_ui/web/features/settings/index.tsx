import { Palette, Settings } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";

export const feature: Feature = {
  screens: [
    {
      id: "settings",
      title: t("Settings"),
      icon: Settings,
      keys: "g ,",
      component: lazy(() => import("./SettingsScreen")),
    },
  ],
  settings: [
    {
      id: "appearance",
      title: t("Appearance"),
      icon: Palette,
      order: 10,
      component: lazy(() => import("./Appearance")),
    },
  ],
};
