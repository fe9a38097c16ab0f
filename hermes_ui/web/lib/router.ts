// Addresses are `#/<screen>/<rest...>?<query>`; `#/` is a new chat. Plain `<a href="#/files">` links work.
import { useEffect } from "react";
import { create } from "zustand";
import { DEFAULT_AGENT, getAgent, isChannel, setAgent } from "./agent";
import { isNarrow, useLatest } from "./hooks";
import { recall, remember } from "./storage";

export interface Route {
  screen: string;
  /** The decoded segments after the screen's name. */
  rest: string[];
  query: URLSearchParams;
}

function decode(segment: string): string {
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

function read(): { route: Route; chatId: string | null } {
  const [, path = "", search] = location.hash.match(/^#?([^?]*)\??(.*)$/) ?? [];
  const [screen = "chat", ...rest] = path.split("/").filter(Boolean).map(decode);
  const query = new URLSearchParams(search);
  const agent = screen === "chat" && isChannel(rest[0]) ? DEFAULT_AGENT : query.get("agent");
  if (agent) setAgent(agent);
  // Most addresses name no agent, and Back must return to the one that it showed.
  if (history.state?.agent !== getAgent()) history.replaceState({ ...history.state, agent: getAgent() }, "");
  const chatId = screen === "chat" ? (rest[0] ?? null) : recall<string | null>(`chat.${getAgent()}`, null, "tab");
  remember(`chat.${getAgent()}`, chatId, "tab");
  return { route: { screen, rest, query }, chatId };
}

const store = create(read);
let shown = location.hash;

function update(): void {
  shown = location.hash;
  store.setState(read());
}

export const useRoute = () => store((state) => state.route);
export const getRoute = () => store.getState().route;

/** The open chat, or on another screen the chat that was open last; null for a new chat. */
export const useChatId = () => store((state) => state.chatId);
export const getChatId = () => store.getState().chatId;

/** `href("skills", name)` is "#/skills/<name, encoded>". */
export const href = (...segments: string[]) => `#/${segments.map(encodeURIComponent).join("/")}`;
export const chatHref = (id: string | null) => (id ? href("chat", id) : "#/");

// While anything that Back should close is open, the newest history entry is a marker with the same address.
const closers: (() => void)[] = [];
const onMarker = () => history.state?.marker === true;
/** Set while the marker is being popped; it holds what must wait for that. */
let afterPop: (() => void)[] | null = null;

/** Each is asked before the user leaves the address, and may keep them there. */
const holds = new Set<() => boolean>();
const held = () => [...holds].some((hold) => hold());

/** While mounted, lets `hold` refuse a move to another address, by a link, a shortcut, Back or Forward. */
export function useHold(hold: () => boolean): void {
  const latest = useLatest(hold);
  useEffect(() => {
    const ask = () => latest.current();
    holds.add(ask);
    return () => void holds.delete(ask);
  }, [latest]);
}

/** Goes to an address such as "#/files". An `agent` in its query switches to that agent. */
export function navigate(to: string, { replace = false } = {}): void {
  if (afterPop) return void afterPop.push(() => navigate(to, { replace }));
  if (!replace && held()) return;
  const hash = to.startsWith("#") ? to : `#${to}`;
  const same = hash === (location.hash || "#/");
  if (replace || same) history.replaceState(history.state, "", hash);
  else history[onMarker() ? "replaceState" : "pushState"]({ from: location.hash, agent: getAgent() }, "", hash);
  update();
  if (!replace) for (const close of [...closers]) close();
}

/** Shows another agent, on the same screen. */
export function switchAgent(agent: string): void {
  setAgent(agent);
  navigate(`${href(getRoute().screen)}?agent=${agent}`);
}

/** Leaves for a parent address: by Back if the user came from there, so that history does not pile up. */
export function goUp(parent: string): void {
  if (history.state?.from === parent) history.back();
  else navigate(parent, { replace: true });
}

/** Returns to the chat that was open last, unless it is on screen. */
export function showChat(): void {
  if (getRoute().screen !== "chat") navigate(chatHref(getChatId()));
}

/** Leaves the open chat for a new one, or on another screen forgets the chat that was open last. */
export function closeChat(): void {
  remember(`chat.${getAgent()}`, null, "tab");
  if (getRoute().screen === "chat") navigate("#/", { replace: true });
  else update();
}

function syncMarker(): void {
  if (afterPop || closers.length > 0 === onMarker()) return;
  if (closers.length) history.pushState({ marker: true }, "");
  else {
    afterPop = [];
    history.back();
  }
}

/** On a phone or tablet, makes Back (and going to another address) close something that covers the page. */
export function useBackCloses(onClose: () => void): void {
  const latest = useLatest(onClose);
  useEffect(() => {
    if (!isNarrow()) return;
    const close = () => latest.current();
    closers.push(close);
    syncMarker();
    return () => {
      closers.splice(closers.indexOf(close), 1);
      setTimeout(syncMarker);
    };
  }, [latest]);
}

addEventListener("popstate", () => {
  const waiting = afterPop;
  afterPop = null;
  if (waiting) {
    // The address may have been replaced while the marker was on top.
    history.replaceState(history.state, "", shown || location.href);
    for (const run of waiting) run();
  } else if (held()) {
    if (location.hash !== shown) history.pushState(null, "", shown || "#/");
  } else if (location.hash === shown) closers.at(-1)?.();
  else {
    setAgent(history.state?.agent ?? getAgent());
    update();
    for (const close of [...closers]) close();
  }
  setTimeout(syncMarker, 50);
});

addEventListener("click", (event) => {
  const link = (event.target as Element).closest?.('a[href^="#/"]:not([target])');
  if (!link || event.defaultPrevented || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  navigate(link.getAttribute("href") ?? "");
});
