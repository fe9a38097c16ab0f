import { Box } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";

export const feature: Feature = {
  settings: [{ id: "docker", title: t("Docker"), icon: Box, order: 60, component: lazy(() => import("./Docker")) }],
};
