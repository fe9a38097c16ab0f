import { Send } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";

const component = lazy(() => import("./Messaging"));

export const feature: Feature = {
  settings: [{ id: "messaging", title: t("Messaging"), icon: Send, order: 17, component }],
};
