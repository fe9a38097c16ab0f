import { useCallback, useMemo, useRef, useState } from "react";
import { t, useApi, useChatId, useLatest, useRoute, withQuery } from "../../lib";
import { Loaded, VirtualList } from "../../ui";
import { ChatRow } from "./ChatRow";
import type { Chat, ChatPage } from "./chats";
import { type Filter, Filters, useFilter } from "./Filters";
import { SelectionBar } from "./SelectionBar";

/** One request covers the rows in view, however far down they are. It moves in steps, with a step to spare each side. */
const STEP = 30;
const WINDOW = 4 * STEP;

const listPath = ({ source, folder, archived }: Filter) =>
  withQuery("sessions", { pinned_first: 1, source, folder, archived: archived ? 1 : null });

export function ChatList() {
  const filter = useFilter();
  const path = listPath(filter);
  const [offset, setOffset] = useState(0);
  const [selection, setSelection] = useState<ReadonlySet<string> | null>(null);
  const query = useApi<ChatPage>(withQuery(path, { limit: WINDOW, offset }), { keepPreviousData: true });
  const page = query.data;
  const open = useChatId();
  /** It is never marked as unread, which would flash at the end of each reply. */
  const current = useRoute().screen === "chat" ? open : null;

  const rows = useMemo(() => {
    const all = new Array<Chat | undefined>(page?.total ?? 0);
    all.splice(page?.offset ?? 0, page?.sessions.length ?? 0, ...(page?.sessions ?? []));
    return all;
  }, [page]);
  const moved = useCallback((first: number) => setOffset(Math.max(0, Math.floor(first / STEP) - 1) * STEP), []);

  const loaded = useLatest(page?.sessions ?? []);
  const anchor = useRef("");
  const select = useCallback(
    (id: string, range: boolean) => {
      const ids = loaded.current.map((chat) => chat.id);
      const ends = [ids.indexOf(anchor.current), ids.indexOf(id)];
      const span = range && ends[0] !== -1 ? ids.slice(Math.min(...ends), Math.max(...ends) + 1) : [id];
      anchor.current = id;
      setSelection((before) => {
        const after = new Set(before);
        for (const one of span) after[before?.has(id) ? "delete" : "add"](one);
        return after;
      });
    },
    [loaded],
  );

  return (
    <div className="chats">
      {selection ? (
        <SelectionBar path={path} archived={filter.archived} ids={[...selection]} onChange={setSelection} />
      ) : (
        <Filters folders={page?.folders} sources={page?.sources} onSelect={() => setSelection(new Set())} />
      )}
      <nav aria-label={t("Chats")}>
        <Loaded query={query}>
          {({ total }) =>
            total ? (
              <VirtualList
                key={path}
                items={rows}
                itemKey={(chat, index) => chat?.id ?? index}
                rowHeight={34}
                onMove={moved}
              >
                {(chat) =>
                  chat ? (
                    <ChatRow
                      {...chat}
                      unread={chat.unread && chat.id !== current}
                      current={chat.id === current}
                      selected={selection?.has(chat.id)}
                      onSelect={select}
                    />
                  ) : (
                    <div className="chats-row" />
                  )
                }
              </VirtualList>
            ) : (
              <p className="chats-none">
                {Object.values(filter).some(Boolean)
                  ? t("No chats here. Change the filter to see the others.")
                  : t("Send a message to start a chat. Those from the CLI, Telegram and cron appear here too.")}
              </p>
            )
          }
        </Loaded>
      </nav>
    </div>
  );
}
