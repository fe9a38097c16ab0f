import { ApiError, api, newId, withQuery } from "../../lib";
import { toast } from "../../ui";

const PIECE = 32 * 1024;
const RETRY_MS = 700;

/**
 * Gives a function that sends bytes to a terminal, with its current size. One numbered request is in flight, and it
 * is repeated until the server has it, so keys keep their order and arrive once.
 */
export function inputTo(id: string, size: () => { cols: number; rows: number }): (bytes?: Uint8Array) => void {
  const writer = newId();
  let waiting = new Uint8Array();
  let seq = 0;
  let due = false;
  let busy = false;

  async function deliver(body: BodyInit): Promise<void> {
    const path = withQuery(`terminals/${id}/input`, { writer, seq: ++seq, ...size() });
    for (;;) {
      try {
        return void (await (await api.request(path, { method: "POST", body })).text());
      } catch (error) {
        const status = error instanceof ApiError ? error.status : 0;
        if (status === 429) toast.error(error);
        else if (status >= 400 && status < 500) return; // the terminal is gone, as its output stream reports
        await new Promise((resolve) => setTimeout(resolve, RETRY_MS));
      }
    }
  }

  return async (bytes = new Uint8Array()) => {
    const joined = new Uint8Array(waiting.length + bytes.length);
    joined.set(waiting);
    joined.set(bytes, waiting.length);
    waiting = joined;
    due = true;
    if (busy) return;
    for (busy = true; due || waiting.length;) {
      const piece = waiting.slice(0, PIECE);
      waiting = waiting.subarray(PIECE);
      due = false;
      await deliver(piece);
    }
    busy = false;
  };
}
