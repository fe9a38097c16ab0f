import { MessageCircleQuestion, MessageSquare } from "lucide-react";
import { type Feature, lazy, openPanel, t } from "../../lib";
import { IconButton } from "../../ui";
import { ChatScreen } from "./ChatScreen";
import { startOutbox } from "./outbox";
import { SLASH } from "./slash";
import { useChatState } from "./state";
import { followEvents } from "./store";

function AsideButton({ sessionId }: { sessionId: string | null }) {
  if (!useChatState(sessionId)?.asides.length) return null;
  return <IconButton icon={MessageCircleQuestion} label={t("Side questions")} onClick={() => openPanel("aside")} />;
}

const chat = { id: "chat", title: t("Chat"), icon: MessageSquare };

export const feature: Feature = {
  screens: [{ ...chat, keys: "g c", order: 0, component: ChatScreen }],
  settings: [{ ...chat, order: 20, component: lazy(() => import("./ChatSettings")) }],
  panels: [
    {
      id: "aside",
      title: t("Aside"),
      icon: MessageCircleQuestion,
      transient: true,
      component: lazy(() => import("./Aside")),
    },
  ],
  slash: SLASH,
  slots: { chatHeader: AsideButton },
  start() {
    followEvents();
    startOutbox();
  },
};
