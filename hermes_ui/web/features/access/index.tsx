import { Smartphone } from "lucide-react";
import { type Feature, lazy, navigate, t } from "../../lib";
import { watchForLinks } from "./link";

export const feature: Feature = {
  settings: [
    { id: "remote", title: t("Remote Access"), icon: Smartphone, order: 30, component: lazy(() => import("./Remote")) },
  ],
  commands: [{ title: t("Connect a phone"), icon: Smartphone, run: () => navigate("#/settings/remote") }],
  slots: { signIn: lazy(() => import("./SignIn")) },
  start: watchForLinks,
};
