// The browser's one event stream. The tab shown last holds it and relays each frame to the other tabs,
// because a browser allows only six connections to a host over plain HTTP.
import { useEffect } from "react";
import { api, withQuery } from "./api";
import { setServerNow } from "./clock";
import { getConnection, setConnection } from "./connection";
import { seekDetour } from "./detour";
import { useLatest } from "./hooks";
import { type Silence, Watchdog } from "./silence";
import { abandonSockets, afterNetworkChange, renewSockets } from "./sockets";
import { type Frame, readFrames } from "./sse";
import { recall, remember } from "./storage";

export interface ServerEvent {
  type: string;
  agent?: string;
}

type Signal = "here" | "hidden" | "left" | "detour" | "offline" | "signed_out";
type Relay = { frame: Frame } | { claim: number } | { signal: Signal };

/** After this many alarms in one silence, about five seconds, the page says that it is offline. */
const OFFLINE_AFTER = 8;
const RESET: Frame = { id: undefined, data: '{"type":"reset"}' };

const listeners = new Map<string, Set<(event: never) => void>>();
const channel = new BroadcastChannel(`hermes-ui ${new URL(".", location.href).pathname}`);
const relay = (message: Relay) => channel.postMessage(message);
const watchdog = new Watchdog(onSilence);

/** The stream, if this tab holds it. While it is silent, new ones race it, and the first to speak is kept. */
let streams: AbortController[] = [];
let holding = false;
let claimed = 0;
/** Until another tab is heard from, numbered frames are not relayed: that would slow every streamed word. */
let alone = true;
let lastId: string | undefined;
let failures = 0;
let retry: number | undefined;

/** Listens to one type of event, of every agent. On "reset", events were missed: refetch. Returns the way to stop. */
export function onEvent<T = ServerEvent>(type: string, listener: (event: T) => void): () => void {
  const set = listeners.get(type) ?? new Set();
  listeners.set(type, set.add(listener));
  return () => void set.delete(listener);
}

/** `onEvent` for as long as a component is mounted. */
export function useEvent<T = ServerEvent>(type: string, listener: (event: T) => void): void {
  const latest = useLatest(listener);
  useEffect(() => onEvent<T>(type, (event) => latest.current(event)), [type, latest]);
}

function claimAfter(delay: number): void {
  watchdog.stop();
  clearTimeout(retry);
  retry = setTimeout(claim, delay);
}

/** Ids end in a counter. While the stream changes hands, a frame can arrive twice. */
function seen(id: string): boolean {
  const split = (text = "") => text.match(/^(.*?)(\d+)$/) ?? [];
  const [, epoch, count] = split(id);
  const [, lastEpoch, lastCount] = split(lastId);
  return epoch === lastEpoch && Number(count) <= Number(lastCount);
}

/** Says so once: if a reload brings the same page again, as from a proxy's cache, another would too. */
function isNewBuild(version: string): boolean {
  const [own, served] = [document.documentElement.dataset.build, version.split("+")[1]];
  const builds = `${own} ${served}`;
  return builds !== recall("builds", "", "tab") && remember("builds", builds, "tab") && own !== served;
}

function receive({ id, data }: Frame): void {
  const event = JSON.parse(data);
  setConnection("online");
  if (event.type === "ping") {
    watchdog.watch(holding && event.live);
    setServerNow(event.now);
  }
  if (event.type === "hello") {
    if (isNewBuild(event.version)) location.reload();
    lastId ??= id;
  } else if (event.type === "reset") {
    lastId = id ?? lastId;
  } else if (id) {
    if (seen(id)) return;
    lastId = id;
  }
  for (const listener of [...(listeners.get(event.type) ?? [])]) {
    try {
      listener(event as never);
    } catch (error) {
      reportError(error);
    }
  }
}

function publish(frame: Frame): void {
  if (!alone || !frame.id) relay({ frame });
  receive(frame);
}

function keepOnly(kept: AbortController[]): void {
  for (const stream of streams) if (!kept.includes(stream)) stream.abort();
  streams = kept;
}

function release(): void {
  keepOnly([]);
  holding = false;
  clearTimeout(retry);
}

function hold(): void {
  release();
  holding = true;
  claimed = Math.max(Date.now(), Math.floor(claimed) + 1) + Math.random();
  announce();
}

function announce(): void {
  relay({ claim: claimed });
  offerIfHidden();
}

/** A browser slows the timers of a hidden tab, so one that is in sight keeps a better watch. */
function offerIfHidden(): void {
  if (holding && document.hidden) relay({ signal: "hidden" });
}

/** Takes the stream over, or opens it anew. With `prompt`, the connections may be dead, so the answer is due at once. */
function claim(prompt?: boolean, socket?: WebSocket): void {
  hold();
  watchdog.heard();
  watchdog.watch(prompt);
  void open(socket);
}

function goOffline(): void {
  setConnection("offline");
  relay({ signal: "offline" });
}

/** Reads the stream from the last event that this tab saw. */
async function open(socket?: WebSocket): Promise<void> {
  const [mine, opened] = [new AbortController(), performance.now()];
  streams.push(mine);
  // With no id to resume from, what was fetched before the stream opened is stale if anything has happened since.
  let first = lastId === undefined;
  const onFrame = (frame: Frame) => {
    failures = 0;
    publish(frame);
    if (first && JSON.parse(frame.data).quiet * 1000 < performance.now()) publish(RESET);
    first = false;
  };
  try {
    // The browser's cache would hold this back until an earlier request for the same address was answered.
    const init = { signal: mine.signal, cache: "no-store", socket } as const;
    const response = await api.request(withQuery("events", { last_event_id: lastId }), init);
    await readFrames(response, onFrame, () => onBytes(mine, opened));
  } catch {
    // A failed stream is handled like one that ended.
  }
  if (mine.signal.aborted) return;
  streams = streams.filter((stream) => stream !== mine);
  if (getConnection() === "signed_out") {
    release();
    watchdog.stop();
    return relay({ signal: "signed_out" });
  }
  if (streams.length) return;
  if (failures++) goOffline();
  claimAfter(Math.min(failures * 200, document.hidden ? 5000 : 800));
}

/** The silent stream stays open, since it may only be slow. So does its first rival, for a link that is slow to connect. */
async function onSilence({ alarms, since }: Silence): Promise<void> {
  if (!holding) hold();
  if (alarms === OFFLINE_AFTER) goOffline();
  keepOnly(streams.slice(0, 2));
  const before = streams;
  if (Number.isInteger(Math.log2(alarms))) await renewSockets();
  if (streams !== before) return;
  void tryDetour(since);
  void open();
}

/** Moves to the detour if it works and the connection that fell silent at `since` still does not. */
async function tryDetour(since: number): Promise<void> {
  const socket = await seekDetour(() => holding && claim());
  if (!socket) return;
  abandonSockets(since, performance.now());
  if (!holding) return socket.close();
  claim(true, socket);
  relay({ signal: "detour" });
}

function onBytes(stream: AbortController, opened: number): void {
  const silence = watchdog.heard();
  if (!silence) return;
  keepOnly([stream]);
  if (opened < silence.noticed) return;
  if (silence.alarms > 1) void renewSockets();
  abandonSockets(silence.since, silence.noticed);
}

function onRelay({ data }: MessageEvent<Relay>): void {
  if (alone && holding) relay({ frame: RESET });
  alone = false;
  if ("frame" in data) {
    if (!holding) watchdog.heard();
    receive(data.frame);
  } else if ("claim" in data) {
    relay({ signal: "here" });
    // After the clock was set back, a new tab's claim looks old. Told of this one, it can make a newer.
    if (data.claim < claimed) return void (holding && announce());
    claimed = data.claim;
    release();
    watchdog.heard();
    watchdog.watch(false);
  } else if (data.signal === "left") {
    // Whichever tabs remain will make themselves known.
    alone = true;
    claimAfter(document.hidden ? 100 + Math.random() * 400 : 0);
  } else if (data.signal === "hidden") {
    if (!document.hidden && !holding) claim();
  } else if (data.signal === "detour") {
    if (!document.hidden) void tryDetour(performance.now());
  } else if (data.signal !== "here") setConnection(data.signal);
}

/** Opens the stream, and opens it again at once whenever the old one may have died unnoticed. */
export function startEvents(): void {
  channel.onmessage = onRelay;
  const wake = () => {
    if (holding || !document.hidden) claim(true);
    for (const listener of afterNetworkChange) listener();
  };
  addEventListener("online", wake);
  addEventListener("pageshow", (event) => event.persisted && wake());
  (navigator as { connection?: EventTarget }).connection?.addEventListener("typechange", wake);
  document.addEventListener("visibilitychange", () => (document.hidden ? offerIfHidden() : claim(true)));
  const leave = () => {
    relay({ signal: "left" });
    release();
  };
  addEventListener("pagehide", leave);
  document.addEventListener("freeze", leave);
  claim();
}
