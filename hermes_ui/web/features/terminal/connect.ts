// Joins an xterm.js terminal to one on the server.
import type { Terminal } from "@xterm/xterm";
import { copyText, withQuery } from "../../lib";
import { follow } from "../../lib/follow";
import { inputTo } from "./input";

type Event = { type: "output"; data: string; offset: number; reset: boolean; seen: boolean } | { type: "exit" };

/** After ESC: what a terminal answers by itself when a program asks for its kind, cursor, modes or colours. */
const ANSWER = /^.(\[[?>]?[\d;]*(c|R|n|t|\$y)$|[\]P].)/;

const bytesOf = (binary: string) => Uint8Array.from(binary, (character) => character.charCodeAt(0));

interface Options {
  /** Changes typed text, as the key row's Ctrl does. */
  filter: (text: string) => string;
  onLive: (live: boolean) => void;
}

/** Returns the way to disconnect. */
export function connect(term: Terminal, id: string, { filter, onLive }: Options): () => void {
  const send = inputTo(id, () => ({ cols: term.cols, rows: term.rows }));
  const encoder = new TextEncoder();
  let offset = 0;
  let drawn = Promise.resolve();
  let replaying = 0;

  term.onData((text) => {
    // Old output asks its questions again, and the answers would be typed into whatever runs now.
    if (!(replaying && text[0] === "\x1b" && ANSWER.test(text))) send(encoder.encode(filter(text)));
  });
  term.onBinary((binary) => send(bytesOf(binary)));
  term.onResize(() => send());
  let escaped = false;
  term.attachCustomKeyEventHandler((event) => {
    // As in the editor, Esc and then Tab moves the focus on.
    const leaves = escaped && event.key === "Tab" && !event.shiftKey;
    if (event.type === "keydown") escaped = event.key === "Escape";
    const copies = event.ctrlKey && event.code === "KeyC" && (event.shiftKey || term.hasSelection());
    if (copies && event.type === "keydown") {
      event.preventDefault();
      if (term.hasSelection()) void copyText(term.getSelection());
      term.clearSelection();
    }
    return !copies && !leaves;
  });
  send();

  // More is asked for only once all so far is on screen, which holds back a program that floods.
  return follow<Event>(() => drawn.then(() => withQuery(`terminals/${id}/output`, { offset })), {
    onState: onLive,
    onEvent(event) {
      if (event.type === "exit") return true;
      offset = event.offset;
      replaying += Number(event.seen);
      if (event.reset) term.write("\x1bc");
      drawn = new Promise((resolve) =>
        term.write(bytesOf(atob(event.data)), () => {
          replaying -= Number(event.seen);
          resolve();
        }),
      );
    },
  });
}

/** xterm.js does not scroll by touch. A full-screen program has no scrollback, and gets arrow keys. */
export function scrollByTouch(term: Terminal, box: HTMLElement): void {
  let from = 0;
  box.addEventListener("touchstart", ({ touches }) => (from = touches[0]?.clientY ?? 0), { passive: true });
  box.addEventListener(
    "touchmove",
    ({ touches }) => {
      const height = box.clientHeight / term.rows;
      const lines = Math.trunc((from - (touches[0]?.clientY ?? from)) / height);
      from -= lines * height;
      if (term.buffer.active.type === "normal") term.scrollLines(lines);
      else if (lines) term.input(arrow(term, lines > 0 ? "B" : "A").repeat(Math.abs(lines)));
    },
    { passive: true },
  );
}

/** What an arrow key sends, by its letter. */
export const arrow = (term: Terminal, letter: string) =>
  `\x1b${term.modes.applicationCursorKeysMode ? "O" : "["}${letter}`;
