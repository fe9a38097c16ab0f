import { Globe } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";

export const feature: Feature = {
  settings: [
    { id: "browser", title: t("Shared Browser"), icon: Globe, component: lazy(() => import("./SharedBrowser")) },
  ],
};
