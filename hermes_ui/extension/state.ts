// What outlasts the worker, which Chrome may end at any time. The popup draws itself from it.

export const PERIODS = [15, 60, 240];

export interface Pairing {
  address: string;
  token: string;
  /** The UI's addresses. The server can add to them, and never take one away. */
  own: string[];
  /** Present until it is approved. */
  code?: string;
  /** The command that runs the server, which can approve the code. */
  program?: string;
}

export interface Sharing {
  session: string;
  since: number;
  until: number;
}

/** A clock that was set back to before the start must not prolong the period. */
export const isOver = ({ since, until }: Sharing) => Date.now() >= until || Date.now() < since - 60_000;

export type Wish =
  | { wish: "pair"; address: string }
  | { wish: "on"; minutes: number }
  | { wish: "share"; tab: number }
  | { wish: "off" | "unpair" | "wake" };

function slot<T>(area: chrome.storage.StorageArea, name: string) {
  return {
    get: async () => (await area.get(name))[name] as T | undefined,
    set: (value: T) => area.set({ [name]: value }),
    clear: () => area.remove(name),
  };
}

export const pairing = slot<Pairing>(chrome.storage.local, "pairing");
// Chrome empties the session area when it quits, which is what switches the browser off at its next start.
export const sharing = slot<Sharing>(chrome.storage.session, "sharing");
/** What the user should know: why it went off, or that the server does not answer. */
export const notice = slot<string>(chrome.storage.session, "notice");
