import { chatHref, contributions, href, type ScreenEntry, useChatId, useRoute } from "../lib";

const CORE = ["chat", "tasks", "files", "terminal"];

/** The screens always in sight, those behind "More", and Settings, which has a place of its own. */
export function screenGroups(): Record<"core" | "more" | "settings", ScreenEntry[]> {
  const all = contributions("screens");
  const named = (id: string) => all.filter((screen) => screen.id === id);
  return {
    core: CORE.flatMap(named),
    more: all.filter(({ id }) => !CORE.includes(id) && id !== "settings"),
    settings: named("settings"),
  };
}

function ScreenLink({ id, title, icon: Icon }: ScreenEntry) {
  const current = useRoute().screen === id;
  const chatId = useChatId();
  const address = id === "chat" ? chatHref(chatId) : href(id);
  return (
    <a className="nav-item" href={address} title={title} aria-current={current ? "page" : undefined}>
      <Icon size="1.2em" />
      <span className="nav-label">{title}</span>
    </a>
  );
}

export const screenLinks = (screens: ScreenEntry[]) =>
  screens.map((screen) => <ScreenLink key={screen.id} {...screen} />);
