// The transcripts that this tab holds, kept up to date from the event stream.
import { useEffect } from "react";
import { create } from "zustand";
import { type ApiError, api, getAgent, onConnection, onEvent, withQuery } from "../../lib";
import {
  type Action,
  emptyTranscript,
  growingText,
  RUN_EVENTS,
  type RunEvent,
  reduce,
  type Transcript,
} from "./reducer";

export const PAGE = 20;
/** How many chats that are not on screen stay ready to be shown at once. */
const KEPT = 6;
/** One of those is let go when a turn starts in it and it holds more messages than this. */
const KEPT_MESSAGES = 2 * PAGE;

interface Entry {
  /** A text that only grows changes this in place, which spares the store's subscribers twenty calls a second. */
  transcript?: Transcript;
  /** The transcript as of its last change that was more than a text growing. */
  outline?: Transcript;
  error?: ApiError;
}

interface Chat {
  id: string;
  agent: string;
}

const useEntries = create<Record<string, Entry | undefined>>(() => ({}));
/** One item for each view that shows a chat. */
const shown: Chat[] = [];
/** A chat's fetches go one after another. */
const lastFetch = new Map<string, Promise<unknown>>();
const refetchDue = new Set<string>();
/** While a request is under way, events are also recorded, to be applied on top of its answer. */
const recordings = new Set<RunEvent[]>();
const listeners = new Set<() => void>();
const notify = () => listeners.forEach((listener) => void listener());
useEntries.subscribe(notify);

export const keyOf = (id: string | null, agent = getAgent()) => `${agent}/${id ?? ""}`;
export const getTranscript = (id: string | null, agent?: string) => useEntries.getState()[keyOf(id, agent)]?.transcript;

/** A slice of a chat's transcript, which is undefined until it has loaded. Growing text is left to `useGrowingText`. */
export const useTranscript = <T>(id: string | null, select: (transcript?: Transcript) => T): T =>
  useEntries((entries) => select(entries[keyOf(id)]?.outline));

/** Calls `listener` after each change to any transcript. Returns the way to stop. */
export function onTranscripts(listener: () => void): () => void {
  listeners.add(listener);
  return () => void listeners.delete(listener);
}

export const useLoadError = (id: string | null) => useEntries((entries) => entries[keyOf(id)]?.error);
export const useStreamId = (id: string | null) => useTranscript(id, (transcript) => transcript?.run?.stream_id);

function apply({ id, agent }: Chat, actions: Action[]): void {
  const key = keyOf(id, agent);
  const before = useEntries.getState()[key];
  const transcript = actions.reduce(reduce, before?.transcript ?? emptyTranscript(id));
  const grew = actions.every(
    (action) => "text" in action && /\S/.test(growingText(before?.outline, action.part) ?? ""),
  );
  if (grew && before?.outline) {
    before.transcript = transcript;
    notify();
  } else useEntries.setState({ [key]: { transcript, outline: transcript } });
  if (transcript.stale) refetchShown({ id, agent });
}

/** Runs a request that names a chat, then applies what it gives and the chat's events that came meanwhile. */
export async function recorded<T extends { session_id: string }>(
  agent: string,
  request: () => Promise<T>,
  settle: (answer: T) => { id: string; actions: Action[] } | null,
): Promise<T> {
  const events: RunEvent[] = [];
  recordings.add(events);
  try {
    const answer = await request();
    const result = settle(answer);
    const own = events.filter((event) => event.session_id === answer.session_id && event.agent === agent);
    if (result) apply({ id: result.id, agent }, [...result.actions, ...own]);
    return answer;
  } finally {
    recordings.delete(events);
  }
}

type Page = Transcript & { found?: string };

const getPage = async ({ id, agent }: Chat, query: Record<string, string | number | null>): Promise<Page> =>
  (await api.request(withQuery(`sessions/${encodeURIComponent(id)}/messages`, query), {}, agent)).json();

function inTurn<T>({ id, agent }: Chat, work: () => Promise<T>): Promise<T> {
  const key = keyOf(id, agent);
  const result = (lastFetch.get(key) ?? Promise.resolve()).then(work, work);
  lastFetch.set(key, result);
  return result;
}

/** Fetches the newest messages; with `around`, back to that row of state.db, whose message's id it gives. */
export function load(id: string, agent = getAgent(), around: string | null = null): Promise<string | undefined> {
  const key = keyOf(id, agent);
  return inTurn({ id, agent }, async () => {
    refetchDue.delete(key);
    try {
      const request = () => getPage({ id, agent }, { limit: PAGE, around });
      return (await recorded(agent, request, (page) => ({ id, actions: [{ type: "newest", page }] }))).found;
    } catch (caught) {
      // What is on screen outlasts a lost connection, but not a refusal.
      const error = caught as ApiError;
      const transcript = error.status === 404 ? undefined : getTranscript(id, agent);
      useEntries.setState({ [key]: { transcript, outline: transcript, error } });
    }
  });
}

export function loadOlder(id: string): Promise<void> {
  const chat = { id, agent: getAgent() };
  return inTurn(chat, async () => {
    const cursor = getTranscript(id, chat.agent)?.next;
    if (cursor) apply(chat, [{ type: "older", page: await getPage(chat, { limit: 2 * PAGE, cursor }) }]);
  });
}

const isShown = (key: string) => shown.some(({ id, agent }) => keyOf(id, agent) === key);

function refetchShown({ id, agent }: Chat): void {
  const key = keyOf(id, agent);
  if (refetchDue.has(key) || !isShown(key)) return;
  refetchDue.add(key);
  void load(id, agent);
}

/** Keeps the chats that are on screen, and those that pass the test. The newest has the age 0. */
function keep(test: (key: string, age: number) => boolean): void {
  const entries = Object.entries(useEntries.getState());
  const kept = entries.filter(([key], index) => isShown(key) || test(key, entries.length - 1 - index));
  useEntries.setState(Object.fromEntries(kept), true);
}

/** Keeps a chat loaded and live for as long as a component is mounted. */
export function useLive(id: string | null): void {
  useEffect(() => {
    if (id === null) return;
    const chat = { id, agent: getAgent() };
    shown.push(chat);
    keep((_, age) => age < KEPT);
    refetchShown(chat);
    return () => void shown.splice(shown.indexOf(chat), 1);
  }, [id]);
}

export function followEvents(): void {
  for (const type of RUN_EVENTS) {
    onEvent<RunEvent>(type, (event) => {
      for (const events of recordings) events.push(event);
      if (getTranscript(event.session_id, event.agent)) apply({ id: event.session_id, agent: event.agent }, [event]);
    });
  }
  onEvent<RunEvent>("start", ({ session_id: id, agent }) => {
    if ((getTranscript(id, agent)?.messages.length ?? 0) > KEPT_MESSAGES) keep((key) => key !== keyOf(id, agent));
  });
  onEvent<RunEvent>("transcript", ({ session_id: id, agent }) => {
    if (getTranscript(id, agent)) apply({ id, agent }, [{ type: "transcript" }]);
    else refetchShown({ id, agent });
  });
  const refetchAll = () => shown.forEach(refetchShown);
  onEvent("reset", refetchAll);
  onConnection((state, before) => state === "online" && before !== "connecting" && refetchAll());
}
