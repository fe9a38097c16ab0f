import { type LucideIcon, MessageSquare, Search, TextSearch, X } from "lucide-react";
import { Fragment, type KeyboardEvent, useEffect, useRef, useState } from "react";
import { chatHref, contributions, href, isComposing, navigate, t, useApi, useDebounced, withQuery } from "../../lib";
import { attempt, ErrorNotice, IconButton, Keys, Modal } from "../../ui";
import { type Chat, type ChatPage, closeDialog, shortTime, titleOf } from "./chats";

interface Choice {
  id?: string;
  section: string;
  title: string;
  icon: LucideIcon;
  run: () => unknown;
  keys?: string;
  time?: number;
  snippet?: string[];
}

const RECENT = 5;
const RESULTS = 20;

function commands(words: string[]): Choice[] {
  const go =
    (...path: string[]) =>
    () =>
      navigate(href(...path));
  const all: Choice[] = [
    ...contributions("commands").map(({ keys, ...command }) => ({
      ...command,
      section: t("Commands"),
      keys: keys?.[0],
    })),
    ...contributions("screens").map((screen) => ({ ...screen, section: t("Go to"), run: go(screen.id) })),
    ...contributions("settings").map((part) => ({ ...part, section: t("Settings"), run: go("settings", part.id) })),
  ];
  // By its id, a screen is also found from a Latin keyboard in any language.
  const matches = ({ title, id = "" }: Choice) => words.every((word) => `${title} ${id}`.toLowerCase().includes(word));
  // The command that opens the palette has no use inside it.
  return all.filter((choice) => choice.keys !== "mod+k" && matches(choice));
}

const chatChoice = (chat: Chat, id = chat.id, at = {}): Choice => ({
  section: t("Chats"),
  title: titleOf(chat),
  icon: MessageSquare,
  time: chat.last_active,
  run: () => navigate(withQuery(chatHref(id), at)),
});

const found = (chats: Chat[]): Choice[] => [
  ...chats.filter((chat) => chat.title_match).map((chat) => chatChoice(chat)),
  ...chats.flatMap((chat) =>
    (chat.matches ?? []).map(({ session_id, at, snippet }) => ({
      ...chatChoice(chat, session_id, at),
      section: t("Messages"),
      icon: TextSearch,
      snippet,
    })),
  ),
];

/** Search over chats and messages, and every command and screen. */
export default function Palette() {
  const [text, setText] = useState("");
  const [limit, setLimit] = useState(RESULTS);
  const [cursor, setCursor] = useState(0);
  const words = text.toLowerCase().split(/\s+/).filter(Boolean);
  const q = useDebounced(text.trim(), 50);
  const { data, error, isLoading } = useApi<ChatPage>(withQuery("sessions", q ? { q, limit } : { limit: RECENT }), {
    keepPreviousData: true,
  });
  const chats = error ? [] : (data?.sessions ?? []);
  const choices = words.length
    ? [...commands(words), ...found(chats)]
    : [...chats.slice(0, RECENT).map((chat) => chatChoice(chat)), ...commands([])];
  const active = Math.min(cursor, choices.length - 1);
  const settled = !isLoading && q === text.trim();

  const list = useRef<HTMLDivElement>(null);
  useEffect(() => {
    list.current?.querySelector(`#palette-${active}`)?.scrollIntoView({ block: "nearest" });
  }, [active]);

  function choose(choice: Choice) {
    closeDialog();
    // A command may move the focus, which the closing dialog would take back.
    setTimeout(() => attempt(choice.run));
  }

  // Enter pressed before the results for the typed text are in waits for them, unless a command already matches.
  const [entered, setEntered] = useState(false);
  useEffect(() => {
    const choice = choices[active];
    if (!entered || (!settled && (!choice || choice.time !== undefined))) return;
    setEntered(false);
    if (choice) choose(choice);
  });

  function onKeyDown(event: KeyboardEvent) {
    if (isComposing(event.nativeEvent)) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) setCursor((active + step + choices.length) % (choices.length || 1));
    else if (event.key === "Enter") setEntered(true);
    else return;
    event.preventDefault();
  }

  return (
    <Modal title={t("Search and commands")} className="dialog palette" onClose={closeDialog}>
      <div className="dialog-body palette-field">
        <Search size="1.2em" />
        <input
          role="combobox"
          aria-expanded
          aria-controls="palette-list"
          aria-activedescendant={choices.length ? `palette-${active}` : undefined}
          aria-label={t("Search")}
          placeholder={t("Search chats, or type a command")}
          autoComplete="off"
          maxLength={200}
          value={text}
          onKeyDown={onKeyDown}
          onChange={(event) => {
            setText(event.target.value);
            setCursor(0);
            setLimit(RESULTS);
          }}
        />
        <IconButton icon={X} label={t("Close")} onClick={closeDialog} />
      </div>
      <div className="palette-results">
        <div id="palette-list" ref={list} role="listbox" aria-label={t("Results")} hidden={!choices.length}>
          {choices.map((choice, index) => (
            <Fragment key={index}>
              {choice.section !== choices[index - 1]?.section && (
                <div className="palette-section" aria-hidden>
                  {choice.section}
                </div>
              )}
              <button
                type="button"
                id={`palette-${index}`}
                role="option"
                tabIndex={-1}
                className="menu-item"
                aria-selected={index === active}
                onPointerMove={() => setCursor(index)}
                onClick={() => choose(choice)}
              >
                <choice.icon size="1.15em" />
                <span className="grow">
                  <span className="truncate" dir="auto">
                    {choice.title}
                  </span>
                  {choice.snippet && (
                    <small dir="auto">
                      {choice.snippet.map((part, at) => (at % 2 ? <mark key={at}>{part}</mark> : part))}
                    </small>
                  )}
                </span>
                {choice.keys && <Keys keys={choice.keys} />}
                {choice.time !== undefined && <span className="chats-time">{shortTime(choice.time)}</span>}
              </button>
            </Fragment>
          ))}
        </div>
        {q && data?.next && (
          <button type="button" className="menu-item muted" onClick={() => setLimit(Math.min(1000, limit * 2))}>
            {t("Show more")}
          </button>
        )}
        <ErrorNotice error={error} />
        {!choices.length && settled && !error && (
          <p className="chats-none">{t("Nothing found. Try fewer or other words.")}</p>
        )}
      </div>
    </Modal>
  );
}
