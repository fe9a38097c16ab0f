// Over HTTP/2 all requests share one connection, which a page cannot close, and Chromium takes 20 s to find it dead.
// A WebSocket always gets a new one. So until the browser's own answers again, each request goes over a WebSocket.

/** A browser opens one WebSocket to a host at a time, so one that hangs must make way for the next. */
const TRY_MS = 750;
/** Chromium holds new WebSockets back for seconds once a few more than this have failed. */
const QUICK_TRIES = 12;
const SLOW_TRY_MS = 5000;
/** Only a new request makes Chromium test its connection. */
const PROBE_MS = 3500;
/** A larger request waits for the browser's own connection. */
const MAX_BYTES = 2e6;

const connecting = new Set<WebSocket>();
let probing = false;
let seeking = false;
let taken = false;

function connect(): Promise<WebSocket | undefined> {
  const socket = new WebSocket(new URL("api/detour", location.href).href.replace("http", "ws"));
  socket.binaryType = "arraybuffer";
  connecting.add(socket);
  return new Promise((resolve) => {
    socket.onopen = socket.onclose = ({ type }: Event) => {
      connecting.delete(socket);
      resolve(type === "open" ? socket : undefined);
    };
  });
}

function stopConnecting(): void {
  for (const socket of connecting) socket.close();
}

async function probe(onBack: () => void): Promise<void> {
  probing = true;
  const timedOut = ({ name }: Error) => name === "TimeoutError";
  const ask = () => fetch("health", { signal: AbortSignal.timeout(PROBE_MS), cache: "no-store" });
  while (await ask().then(() => false, timedOut));
  const was = taken;
  probing = taken = false;
  if (was) onBack();
}

/**
 * Gives a WebSocket if one opens while the browser's own connection does not answer. Requests then take the detour,
 * until `onBack` is called.
 */
export async function seekDetour(onBack: () => void): Promise<WebSocket | undefined> {
  if (seeking || location.protocol !== "https:") return;
  if (!probing) void probe(onBack);
  [seeking, taken] = [true, false];
  stopConnecting();
  let socket: WebSocket | undefined;
  for (let tries = 0, late = true; late && probing && !socket; tries++) {
    late = false;
    const giveUp = () => {
      late = true;
      stopConnecting();
    };
    const timer = setTimeout(giveUp, tries < QUICK_TRIES ? TRY_MS : SLOW_TRY_MS);
    socket = await connect();
    clearTimeout(timer);
  }
  [seeking, taken] = [false, probing && !!socket];
  if (taken) return socket;
  socket?.close();
}

export interface DetourInit extends RequestInit {
  /** One from `seekDetour`, to go over. */
  socket?: WebSocket;
}

/** `fetch`, by the detour while that is taken. */
export async function fetchAround(url: string, init: DetourInit & { signal: AbortSignal }): Promise<Response> {
  if (!taken) return fetch(url, init);
  const { method = "GET", headers, body, signal } = init;
  const head = JSON.stringify([method, url, { ...headers, Referer: new URL(".", location.href) }]);
  const message = new Blob([head, "\n", (body ?? "") as BlobPart]);
  const socket = init.socket ?? (message.size < MAX_BYTES && (await connect()));
  if (!socket) return fetch(url, init);
  return new Promise((resolve, reject) => {
    const start = (pieces: ReadableStreamDefaultController) => {
      const fail = (reason: unknown) => {
        socket.onmessage = socket.onclose = null;
        socket.close();
        reject(reason);
        pieces.error(reason);
      };
      if (signal.aborted) return fail(signal.reason);
      signal.addEventListener("abort", () => fail(signal.reason));
      socket.onclose = (event) => (event.code === 1000 ? pieces.close() : fail(event));
      socket.onmessage = ({ data }) => {
        socket.onmessage = ({ data }) => pieces.enqueue(new Uint8Array(data));
        resolve(new Response(stream, JSON.parse(new TextDecoder().decode(data))));
      };
      socket.send(message);
    };
    const stream = new ReadableStream({ start });
  });
}
