// The times that the page shows are the server's, and a phone's own clock may be wrong, or be set at any moment.

/** A smaller difference is the network's delay. */
const SKEW_SECONDS = 2;

let skew = 0;

/** The server's time, in epoch seconds. */
export const serverNow = () => Date.now() / 1000 + skew;

export function setServerNow(now: number): void {
  const ahead = now - Date.now() / 1000;
  skew = Math.abs(ahead) > SKEW_SECONDS ? ahead : 0;
}
