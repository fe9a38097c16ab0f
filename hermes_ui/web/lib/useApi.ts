import { useEffect } from "react";
import useSWR, { mutate, type SWRConfiguration, type SWRResponse } from "swr";
import { useAgent } from "./agent";
import { type ApiError, api } from "./api";
import { onConnection } from "./connection";
import { onEvent } from "./events";
import { useLatest } from "./hooks";

export type Query<T> = SWRResponse<T, ApiError>;

type Key = [path: string, agent: string];

/** Changes to one topic closer together than this cause one refetch. */
const BURST_MS = 250;

const covers = (topic: string, path: string) =>
  path === topic || path.startsWith(`${topic}?`) || path.startsWith(`${topic}/`);

const fetchJson = async ([path, agent]: Key) => (await api.request(path, {}, agent)).json();

/**
 * Reads `api/<path>` and keeps it fresh: it is fetched again when the server says that its topic changed, and never
 * on a timer. A null path fetches nothing. `keepPreviousData` keeps the old answer on screen while the path changes.
 */
export function useApi<T>(path: string | null, options?: SWRConfiguration<T, ApiError>): Query<T> {
  const agent = useAgent();
  return useSWR<T, ApiError, Key | null>(path === null ? null : [path, agent], fetchJson, {
    revalidateOnFocus: false,
    revalidateOnReconnect: false,
    shouldRetryOnError: false,
    ...options,
  });
}

const watchers = new Set<(topic: string | null) => void>();

/** Fetches a topic's paths again; null stands for all of them. */
export async function refresh(topic: string | null): Promise<void> {
  for (const watcher of watchers) watcher(topic);
  await mutate((key) => topic === null || covers(topic, (key as Key)[0]));
}

/** Calls `listener` whenever `useApi(path)` would refetch: for data that is not read through `useApi`. */
export function useChanged(path: string, listener: () => void): void {
  const latest = useLatest(listener);
  useEffect(() => {
    const watcher = (topic: string | null) => (topic === null || covers(topic, path)) && latest.current();
    watchers.add(watcher);
    return () => void watchers.delete(watcher);
  }, [path, latest]);
}

/** The topics refetched a moment ago, and whether each has changed again since. */
const bursts = new Map<string, boolean>();

function changed(topic: string): void {
  const waiting = bursts.has(topic);
  bursts.set(topic, waiting);
  if (waiting) return;
  const pause = new Promise((resolve) => setTimeout(resolve, BURST_MS));
  void Promise.all([refresh(topic), pause]).finally(() => {
    const again = bursts.get(topic);
    bursts.delete(topic);
    if (again) changed(topic);
  });
}

onEvent<{ topic: string }>("changed", (event) => changed(event.topic));
onEvent("reset", () => refresh(null));
onConnection((state, before) => state === "online" && before !== "connecting" && refresh(null));
