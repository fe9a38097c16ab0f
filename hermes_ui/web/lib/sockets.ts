// When a phone changes network, the connections that the browser keeps open can die without a word, and a request
// that is given one of them hangs for minutes. A page can close a connection only by cancelling a request on it.
import { type DetourInit, fetchAround } from "./detour";

/** How many connections a browser keeps to one host. */
const POOL = 6;
/** Long enough for the browser to give each request a connection. */
const DISPATCH_MS = 50;

export interface Init extends DetourInit {
  /** A write that counts once, however often it arrives. */
  repeatable?: boolean;
}

interface Unanswered {
  began: number;
  init: Init;
  attempt: AbortController;
  /** Set before a cancel that is not the end: the request is made again after this. */
  again?: Promise<void>;
}

const unanswered = new Set<Unanswered>();

/** Each is called when the connections from before have proved dead. For streams, which must open anew. */
export const afterNetworkChange = new Set<() => void>();

/** `fetch`, within reach of the two functions below. */
export async function send(url: string, init: Init): Promise<Response> {
  const { signal } = init;
  signal?.throwIfAborted();
  const attempt = new AbortController();
  const request: Unanswered = { began: performance.now(), init, attempt };
  signal?.addEventListener("abort", () => attempt.abort(signal.reason));
  unanswered.add(request);
  try {
    return await fetchAround(url, { ...init, signal: attempt.signal });
  } catch (error) {
    if (!request.again) throw error;
  } finally {
    unanswered.delete(request);
  }
  await request.again;
  return send(url, { ...init, socket: undefined });
}

/** Closes the idle connections and those of unanswered reads, which are then made again. */
export function renewSockets(): Promise<void> {
  const sweep = new AbortController();
  const done = new Promise<void>((resolve) => setTimeout(() => resolve(sweep.abort()), DISPATCH_MS));
  for (const request of unanswered) {
    if (request.init.method) continue;
    request.again = done;
    request.attempt.abort();
  }
  for (let count = POOL; count--;) fetch("health", { signal: sweep.signal, cache: "no-store" }).catch(() => {});
  return done;
}

/**
 * For connections that died at `from` and were in use until `to`. What is safe to repeat is made again. Any other write
 * of that time fails: it may have arrived, so only its caller can repeat it.
 */
export function abandonSockets(from: number, to: number): void {
  for (const request of unanswered) {
    if (request.began > to) continue;
    if (!request.init.method || request.init.repeatable) request.again = Promise.resolve();
    if (request.again || request.began >= from) request.attempt.abort();
  }
  for (const listener of afterNetworkChange) listener();
}
