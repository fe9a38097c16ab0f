import { KeyRound, Paperclip } from "lucide-react";
import { lazy } from "react";
import { type Feature, t } from "../../lib";

export const feature: Feature = {
  settings: [
    {
      id: "providers",
      title: t("Providers"),
      icon: KeyRound,
      order: 15,
      component: lazy(() => import("./Providers")),
    },
    { id: "attachments", title: t("Attachments"), icon: Paperclip, component: lazy(() => import("./Vision")) },
  ],
  slots: { connectProvider: lazy(() => import("./Providers").then(({ Connect }) => ({ default: Connect }))) },
};
