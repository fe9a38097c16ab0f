import { ApiError, api } from "./api";
import { afterNetworkChange } from "./sockets";
import { readFrames } from "./sse";

const RETRY_MS = [300, 1000, 3000, 8000];

interface Handlers<T> {
  /** Gets each event's data. Returning true ends the following. */
  onEvent: (event: T) => boolean | undefined;
  /** Whether the stream is open. With a refusal, nothing more is tried. */
  onState: (live: boolean, refusal?: ApiError) => void;
}

/**
 * Reads a stream of its own while the page is visible, and opens it again whenever it ends. Returns the way to stop.
 * `path` is asked for each new connection, and may hold that back.
 */
export function follow<T>(path: () => string | Promise<string>, { onEvent, onState }: Handlers<T>): () => void {
  let current: AbortController | undefined;

  async function run({ signal }: AbortController) {
    for (let failures = 0; !signal.aborted;) {
      try {
        const response = await api.request(await path(), { signal });
        onState(true);
        let silent = true;
        await readFrames(response, ({ data }) => {
          [failures, silent] = [0, false];
          if (!signal.aborted && onEvent(JSON.parse(data))) stop();
        });
        if (silent) throw new Error("The stream ended before its first event.");
      } catch (error) {
        if (signal.aborted) return;
        const refused = error instanceof ApiError && error.status >= 400 && error.status < 500;
        onState(false, refused ? error : undefined);
        if (refused) return stop();
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS[failures++] ?? RETRY_MS.at(-1)));
      }
    }
  }

  function restart() {
    current?.abort();
    current = new AbortController();
    if (!document.hidden) void run(current);
  }

  function stop() {
    current?.abort();
    afterNetworkChange.delete(restart);
    document.removeEventListener("visibilitychange", restart);
  }

  afterNetworkChange.add(restart);
  document.addEventListener("visibilitychange", restart);
  restart();
  return stop;
}
