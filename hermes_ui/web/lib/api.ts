import { DEFAULT_AGENT, getAgent } from "./agent";
import { setConnection } from "./connection";
import { t } from "./i18n";
import { loadRest, said } from "./said";
import { type Init, send } from "./sockets";

/** A refused or failed request. `status` is 0, and `code` "offline", when the server was not reached. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
  ) {
    super(message);
  }
}

/** An error that is only text is in the server's words. */
export const errorText = (error: unknown) => (error instanceof Error ? error.message : said(String(error)));

type Params = Record<string, string | number | boolean | null | undefined>;

/** `withQuery("files", {path})` is "files?path=...". Null and undefined values are left out. */
export function withQuery(path: string, params: Params): string {
  const pairs = Object.entries(params).flatMap(([name, value]) => (value == null ? [] : [[name, String(value)]]));
  return pairs.length ? `${path}${path.includes("?") ? "&" : "?"}${new URLSearchParams(pairs)}` : path;
}

/** The relative URL of an API path, for the chosen agent unless the path names one. */
function url(path: string, agent = getAgent()): string {
  return `api/${agent === DEFAULT_AGENT || /[?&]agent=/.test(path) ? path : withQuery(path, { agent })}`;
}

const offline = () => new ApiError(0, "offline", t("Cannot reach the Hermes UI server. Check the connection."));

function errorOf(status: number, body: string): ApiError {
  try {
    const { code, message } = JSON.parse(body).error;
    return new ApiError(status, code, said(message));
  } catch {
    return new ApiError(status, "http", t("The server answered with status {status}.", { status: String(status) }));
  }
}

/** A refusal of this browser, rather than of one request, hands over to the sign-in screen, which explains it. */
async function refusal(path: string, status: number, body: string): Promise<ApiError> {
  await loadRest();
  const error = errorOf(status, body);
  const shutOut = status === 401 || (status === 403 && ["host", "origin"].includes(error.code));
  if (shutOut && !path.startsWith("login")) setConnection("signed_out");
  return error;
}

/** The response to a request, or an ApiError. */
async function request(path: string, init: Init = {}, agent?: string): Promise<Response> {
  const response = await send(url(path, agent), init).catch((error) => {
    throw init.signal?.aborted ? error : offline();
  });
  if (!response.ok) throw await refusal(path, response.status, await response.text());
  return response;
}

const parse = (text: string) => (text ? JSON.parse(text) : undefined);

const sender =
  (method: string, repeatable?: boolean) =>
  async <T = unknown>(path: string, body: object = {}, signal?: AbortSignal): Promise<T> => {
    const headers = { "Content-Type": "application/json" };
    const response = await request(path, { method, headers, body: JSON.stringify(body), signal, repeatable });
    return parse(await response.text());
  };

interface UploadOptions {
  /** Called with the share sent, from 0 to 1. */
  onProgress?: (share: number) => void;
  signal?: AbortSignal;
}

/** Sends raw bytes and gives the JSON answer. Only XMLHttpRequest reports progress on plain HTTP. */
function upload<T = unknown>(path: string, body: Blob, { onProgress, signal }: UploadOptions = {}) {
  return new Promise<string>((resolve, reject) => {
    signal?.throwIfAborted();
    const xhr = new XMLHttpRequest();
    xhr.open("POST", url(path));
    xhr.upload.onprogress = (event) => onProgress?.(event.total ? event.loaded / event.total : 1);
    xhr.onload = () =>
      xhr.status < 300 ? resolve(xhr.response) : refusal(path, xhr.status, xhr.response).then(reject);
    xhr.onerror = () => reject(offline());
    xhr.onabort = () => reject(signal?.reason);
    signal?.addEventListener("abort", () => xhr.abort());
    xhr.send(body);
  }).then<T>(parse);
}

/** Paths are relative to `api/`, such as "skills" or `withQuery("files", {path})`. */
export const api = {
  url,
  request,
  upload,
  get: async <T = unknown>(path: string, signal?: AbortSignal): Promise<T> => (await request(path, { signal })).json(),
  post: sender("POST"),
  /** For a request that counts once however often it arrives. It is sent again if its connection proves dead. */
  postRepeatable: sender("POST", true),
  put: sender("PUT"),
  patch: sender("PATCH"),
  delete: sender("DELETE"),

  /** A raw text resource, with the version to hand back to `write`. */
  async read(path: string): Promise<{ text: string; etag: string }> {
    const response = await request(path);
    return { text: await response.text(), etag: response.headers.get("ETag") ?? "" };
  },

  /** Saves raw content and gives its new version. A stale `etag` throws an ApiError with status 412. */
  async write(path: string, body: BodyInit, etag?: string): Promise<string> {
    const response = await request(path, { method: "PUT", body, headers: etag ? { "If-Match": etag } : {} });
    return response.headers.get("ETag") ?? "";
  },
};

/** Saves what an API path serves as a file. */
export function download(path: string, name = ""): void {
  Object.assign(document.createElement("a"), { href: url(path), download: name }).click();
}
