// The text of a reply in progress reaches the page by the shortest way, since it does so twenty times a second.
import { type RefObject, useLayoutEffect, useReducer } from "react";
import { flushSync } from "react-dom";
import { growingText } from "./reducer";
import { getTranscript, onTranscripts } from "./store";

const watchers = new Set<[id: string | null, listener: () => void]>();

/** Calls `listener` when a chat's growing text is in the page, before it is painted. Returns the way to stop. */
export function onGrowth(...watcher: [id: string | null, listener: () => void]): () => void {
  watchers.add(watcher);
  return () => void watchers.delete(watcher);
}

/**
 * The latest text of part number `at` of the reply in progress. Without `at` it does not subscribe.
 * A text that `view` shows by itself causes no render.
 */
export function useGrowingText(
  id: string,
  at: number | undefined,
  view: RefObject<{ extend(text: string): boolean }>,
): string | undefined {
  const render = useReducer((count: number) => count + 1, 0)[1];
  useLayoutEffect(() => {
    if (at === undefined) return;
    let shown = growingText(getTranscript(id), at);
    function show() {
      const text = growingText(getTranscript(id), at as number);
      if (text === shown) return;
      shown = text;
      if (!view.current?.extend(text ?? "")) flushSync(render);
      for (const [watched, listener] of watchers) if (watched === id) listener();
    }
    // Events that came together are shown together.
    return onTranscripts(() => void Promise.resolve().then(show));
  }, [id, at, view, render]);
  return at === undefined ? undefined : growingText(getTranscript(id), at);
}
