import { AlarmClock, ListChecks, type LucideIcon, MessageCircleMore, Pin, Send, SquareTerminal } from "lucide-react";
import { memo } from "react";
import { chatHref, sourceName, t } from "../../lib";
import { cx, Dot, Menu } from "../../ui";
import { type Chat, shortTime, titleOf } from "./chats";
import { chatMenu } from "./menu";

const SOURCE_ICONS: Record<string, LucideIcon> = { cli: SquareTerminal, tui: SquareTerminal, cron: AlarmClock };

function Mark({ chat }: { chat: Chat }) {
  if (chat.needs_you) return <Dot tone="warn" label={t("Needs you")} />;
  if (chat.streaming)
    return <MessageCircleMore size="1.05em" color="var(--ok)" role="img" aria-label={t("Replying")} />;
  return chat.unread ? <Dot tone="accent" label={t("Unread")} /> : null;
}

/** The chat's fields come one by one, so that a list that was fetched again renders only the rows that changed. */
interface Props extends Chat {
  current: boolean;
  /** Undefined unless chats are being selected. */
  selected: boolean | undefined;
  onSelect: (id: string, range: boolean) => void;
}

export const ChatRow = memo(function ChatRow({ current, selected, onSelect, ...chat }: Props) {
  const Source = chat.source === "web" ? null : (SOURCE_ICONS[chat.source] ?? Send);
  const content = (
    <>
      <span className="grow truncate" dir="auto">
        {titleOf(chat)}
      </span>
      <Mark chat={chat} />
      {chat.pinned && <Pin size="0.9em" role="img" aria-label={t("Pinned")} />}
      {Source && <Source size="0.95em" role="img" aria-label={sourceName(chat.source)} />}
      <span className="chats-time" aria-hidden>
        {shortTime(chat.last_active)}
      </span>
    </>
  );
  const className = cx("chats-row", (selected ?? current) && "chats-current", chat.unread && "chats-unread");
  if (selected !== undefined) {
    return (
      <div className={className}>
        <label>
          <input
            type="checkbox"
            checked={selected}
            onChange={(event) => onSelect(chat.id, (event.nativeEvent as MouseEvent).shiftKey)}
          />
          {content}
        </label>
      </div>
    );
  }
  const select = { label: t("Select"), icon: ListChecks, run: () => onSelect(chat.id, false) };
  return (
    <div className={className}>
      <a href={chatHref(chat.id)} title={chat.title} aria-current={current ? "page" : undefined}>
        {content}
      </a>
      <Menu small label={t("Actions for {title}", { title: chat.title })} items={chatMenu(chat, select)} />
    </div>
  );
});
