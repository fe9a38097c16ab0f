import { Puzzle } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";
import { Offer } from "./Offer";

export const feature: Feature = {
  settings: [{ id: "plugin", title: t("Plugin"), icon: Puzzle, component: lazy(() => import("./PluginSettings")) }],
  slots: { banner: Offer },
};
