import { Plug } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";

export const feature: Feature = {
  screens: [{ id: "mcp", title: t("MCP"), icon: Plug, order: 33, keys: "g x", component: lazy(() => import("./Mcp")) }],
};
