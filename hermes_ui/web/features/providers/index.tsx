import { KeyRound, Paperclip } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";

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
