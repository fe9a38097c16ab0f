// How one feature asks another for something, without importing it.
import { useEffect } from "react";
import { useLatest } from "./hooks";

export interface Actions {
  /** Puts text in the composer, at the caret. */
  "composer.insert": { text: string };
  /** Sends a message in the open chat. */
  "composer.send": { text: string };
  /** Attaches a file that is already on the server. */
  "composer.attach": { path: string };
  /** Uploads and attaches files that were pasted, dropped or picked. */
  "composer.files": { files: File[] };
  "composer.focus": undefined;
  /** Opens the search and command palette. */
  "palette.open": undefined;
  /** Shows a file on the Files screen. */
  "file.open": { path: string };
  /** Shows a file, or a block of a reply, in the Artifacts tab. */
  "artifact.open": { path: string } | { language: string; code: string };
  /** Offers the Hermes plugin, unless it is active. */
  "plugin.offer": undefined;
}

type Name = keyof Actions;
type Listener = (payload: never) => void;

/** How long an action waits for a listener, such as one on a screen that is just opening. */
const WAIT_MS = 3000;

const listeners = new Map<Name, Listener[]>();
let waiting: { name: Name; payload: unknown; until: number }[] = [];

/** Hands an action to its newest listener, or to the first that appears. To reach the composer, `showChat()` first. */
export function emit<N extends Name>(name: N, ...[payload]: Actions[N] extends undefined ? [] : [Actions[N]]): void {
  const listener = listeners.get(name)?.at(-1);
  if (listener) listener(payload as never);
  else waiting.push({ name, payload, until: performance.now() + WAIT_MS });
}

/** Handles an action. Returns the way to stop. */
export function listen<N extends Name>(name: N, listener: (payload: Actions[N]) => void): () => void {
  const others = () => (listeners.get(name) ?? []).filter((other) => other !== listener);
  listeners.set(name, [...others(), listener]);
  const due = waiting.filter((action) => action.name === name && action.until > performance.now());
  waiting = waiting.filter((action) => action.name !== name);
  for (const action of due) listener(action.payload as Actions[N]);
  return () => void listeners.set(name, others());
}

/** `listen` for as long as a component is mounted. */
export function useListener<N extends Name>(name: N, listener: (payload: Actions[N]) => void): void {
  const latest = useLatest(listener);
  useEffect(() => listen(name, (payload) => latest.current(payload)), [name, latest]);
}
