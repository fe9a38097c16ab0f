import { Layers } from "lucide-react";
import { api, type Feature, lazy, navigate, t } from "../../lib";
import { ChatSwitcher, moveChat, RailSwitcher } from "./Switcher";
import { FollowChat, type Space } from "./spaces";

export const feature: Feature = {
  screens: [
    { id: "spaces", title: t("Spaces"), icon: Layers, order: 30, component: lazy(() => import("./SpacesScreen")) },
  ],
  slots: { rail: RailSwitcher, chatHeader: ChatSwitcher, overlay: FollowChat },
  slash: [
    {
      name: "workspace",
      help: t("Work in another space: give its name or a folder's path"),
      async run(text, { sessionId }) {
        if (!text.trim()) return navigate("#/spaces");
        const { path, name } = await api.post<Space>("spaces/choose", { text });
        await moveChat(path, name, sessionId);
      },
    },
  ],
};
