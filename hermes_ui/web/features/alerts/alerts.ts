import {
  api,
  getAgent,
  getChatId,
  getRoute,
  language,
  navigate,
  onEvent,
  recall,
  remember,
  setTitleBadge,
  t,
} from "../../lib";
import { toast } from "../../ui";
import { chime, isOn, notify } from "./signals";

interface Alert {
  id: string;
  kind: keyof typeof WORDS;
  agent: string;
  session_id: string;
  title: string;
  href: string;
  /** The server sends it to the user's messaging channel unless a page says that it was seen. */
  pending: boolean;
}

const WORDS = { done: t("Reply ready"), error: t("Reply failed"), approval: t("Approval needed") };
/** A page left open for longer than this without a touch or a key is not being watched. */
const AWAY_MS = 5 * 60_000;

const unseen = new Set<string>();
let lastUsed = Date.now();

/** Of all the tabs that get an alert, only the first to ask makes a noise. */
function claim(id: string): boolean {
  const claimed = recall<string[]>("alerts.claimed", []);
  remember("alerts.claimed", [...new Set([id, ...claimed])].slice(0, 20));
  return !claimed.includes(id);
}

function receive({ id, kind, agent, session_id, title, href, pending }: Alert): void {
  const present = !document.hidden && Math.abs(Date.now() - lastUsed) < AWAY_MS;
  if (pending && present)
    api.post(`alerts/${encodeURIComponent(id)}/seen?language=${language}`).catch(() => "It goes to the channel, then.");

  if (present && document.hasFocus()) {
    const first = claim(id);
    const inChat = (id: string | null) => getRoute().screen === "chat" && getChatId() === id && getAgent() === agent;
    const tell = () => {
      if (inChat(session_id)) return;
      toast(`${WORDS[kind]}: ${title}`, { chat: session_id, action: { label: t("Open"), run: () => navigate(href) } });
      if (first && isOn("sound")) chime(kind === "done");
    };
    // A new chat's reply can fail before the page has learnt the chat's id.
    if (inChat(null)) setTimeout(tell, 1000);
    else tell();
    return;
  }
  unseen.add(href);
  setTitleBadge(String(unseen.size));
  const signal = () => {
    if (!claim(id)) return;
    if (isOn("sound")) chime(kind === "done");
    if (isOn("notify")) void notify(WORDS[kind], title, href);
  };
  setTimeout(signal, 150 + Math.random() * 300);
}

function used(): void {
  if (document.hidden) return;
  lastUsed = Date.now();
  if (unseen.size) setTitleBadge("");
  unseen.clear();
}

export function startAlerts(): void {
  onEvent("alert", receive);
  for (const type of ["focus", "pointerdown", "keydown", "wheel", "visibilitychange"]) {
    addEventListener(type, used, { passive: true });
  }
  if (navigator.serviceWorker) navigator.serviceWorker.onmessage = ({ data }) => navigate(data);
}
