import { ChevronDown } from "lucide-react";
import { useEffect } from "react";
import { api, sourceName, t, useApi, usePageTitle } from "../../lib";
import { Badge, Menu } from "../../ui";
import { type Chat, chatPath, titleOf } from "./chats";
import { chatMenu } from "./menu";

/** Marks the open chat as read as soon as somebody can see it. */
function useRead(chat: Chat | undefined): void {
  useEffect(() => {
    if (!chat?.unread) return;
    // If this fails the mark just stays, until the chat is next opened.
    const read = () => document.hidden || api.patch("sessions", { ids: [chat.id], unread: false }).catch(() => {});
    void read();
    document.addEventListener("visibilitychange", read);
    return () => document.removeEventListener("visibilitychange", read);
  }, [chat]);
}

export function ChatTitle({ sessionId }: { sessionId: string | null }) {
  const { data, error } = useApi<Chat>(sessionId && chatPath(sessionId));
  const chat = error?.status === 404 ? undefined : data;
  usePageTitle(chat?.title ?? "");
  useRead(chat);
  if (!chat) return <h1 className="truncate">{sessionId ? t("Chat") : t("New chat")}</h1>;
  return (
    <>
      <h1 className="truncate" dir="auto">
        {titleOf(chat)}
      </h1>
      <Menu small icon={ChevronDown} label={t("Chat actions")} items={chatMenu(chat)} />
      <span className="chats-badges">
        {chat.source !== "web" && <Badge>{sourceName(chat.source)}</Badge>}
        {chat.archived && <Badge>{t("Archived")}</Badge>}
      </span>
    </>
  );
}
