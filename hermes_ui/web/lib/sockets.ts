// When a phone changes network, the connections that the browser keeps open can die without a word, and a request
// that is given one of them hangs for minutes. A page can close a connection only by cancelling a request on it.

/** How many connections a browser keeps to one host. */
const POOL = 6;
/** Long enough for the browser to give each request a connection. */
const DISPATCH_MS = 50;

interface Unanswered {
  began: number;
  reads: boolean;
  attempt: AbortController;
  /** Set before a cancel that is not the end: the request is made again after this. */
  again?: Promise<void>;
}

const unanswered = new Set<Unanswered>();

/** Each is called when the connections from before have proved dead. For streams, which must open anew. */
export const afterNetworkChange = new Set<() => void>();

/** `fetch`, within reach of the two functions below. */
export async function send(url: string, init: RequestInit): Promise<Response> {
  const { signal } = init;
  signal?.throwIfAborted();
  const attempt = new AbortController();
  const request: Unanswered = { began: performance.now(), reads: !init.method, attempt };
  signal?.addEventListener("abort", () => attempt.abort(signal.reason));
  unanswered.add(request);
  try {
    return await fetch(url, { ...init, signal: attempt.signal });
  } catch (error) {
    if (!request.again) throw error;
  } finally {
    unanswered.delete(request);
  }
  await request.again;
  return send(url, init);
}

/** Closes the idle connections and those of unanswered reads, which are then made again. */
export function renewSockets(): Promise<void> {
  const sweep = new AbortController();
  const done = new Promise<void>((resolve) => setTimeout(() => resolve(sweep.abort()), DISPATCH_MS));
  for (const request of unanswered) {
    if (!request.reads) continue;
    request.again = done;
    request.attempt.abort();
  }
  for (let count = POOL; count--; ) fetch("health", { signal: sweep.signal, cache: "no-store" }).catch(() => {});
  return done;
}

/** Fails the writes that began between two moments. They may have arrived, so only their callers can repeat them. */
export function failWrites(from: number, to: number): void {
  for (const { reads, began, attempt } of unanswered) if (!reads && began >= from && began <= to) attempt.abort();
}
