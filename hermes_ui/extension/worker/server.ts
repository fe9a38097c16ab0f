// Requests to Hermes UI.

const TIMEOUT = 28_000;

/** The server itself said no, as opposed to a network or a proxy that failed. */
export class Refused extends Error {
  constructor(
    message: string,
    readonly code: string,
  ) {
    super(message);
  }
}

interface Target {
  address: string;
  token?: string;
}

export async function post<T>({ address, token }: Target, route: string, body = {}, stop?: AbortSignal): Promise<T> {
  const reply = await fetch(`${address}/api/extension/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", ...(token && { Authorization: `Bearer ${token}` }) },
    body: JSON.stringify(body),
    credentials: "include", // for a proxy that has a sign-in of its own
    redirect: "error",
    signal: AbortSignal.any([AbortSignal.timeout(TIMEOUT), ...(stop ? [stop] : [])]),
  }).catch(() => null);
  const data = await reply?.json().catch(() => null);
  if (reply?.ok && data) return data;
  if (data?.error?.code) throw new Refused(data.error.message, data.error.code);
  if (!reply && !(await chrome.permissions.contains({ origins: [`${new URL(address).origin}/*`] }))) {
    throw new Error('Chrome keeps this extension off that address. In its details, set Site access to "On all sites".');
  }
  throw new Error(`Hermes UI does not answer at ${address}.`);
}

export const pause = (milliseconds: number) => new Promise((resolve) => setTimeout(resolve, milliseconds));
