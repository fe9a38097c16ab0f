// Keys are written "mod+k" (Ctrl, or Cmd on a Mac), "mod+shift+o", "?", "escape", or in sequence: "g f".
import { useEffect } from "react";
import { useLatest } from "./hooks";

const MAC = /Mac|iPhone|iPad/.test(navigator.platform);
const SEQUENCE_MS = 1200;

const bindings: { keys: string; run: () => void }[] = [];
let previous = { stroke: "", time: 0 };

/** Binds keys; the newest binding wins. Keys without "mod" do nothing while the user types. Returns the way to unbind. */
export function bindKeys(keys: string, run: () => void): () => void {
  const binding = { keys, run };
  bindings.unshift(binding);
  return () => void bindings.splice(bindings.indexOf(binding), 1);
}

/** `bindKeys` for as long as a component is mounted . */
export function useShortcut(keys: string, run: () => void): void {
  const latest = useLatest(run);
  useEffect(() => bindKeys(keys, () => latest.current()), [keys, latest]);
}

/** The caps of the keys to press: "mod+k" is ["Ctrl", "K"]. */
export function keyCaps(keys: string): string[] {
  const names: Record<string, string> = { mod: MAC ? "⌘" : "Ctrl", escape: "Esc" };
  return keys.split(/[+ ]/).map((key) => names[key] ?? key.charAt(0).toUpperCase() + key.slice(1));
}

/** Whether a key press belongs to an input method. Safari ends a composition first, and leaves only the key code. */
export const isComposing = (event: KeyboardEvent) => event.isComposing || event.keyCode === 229;

addEventListener("keydown", (event) => {
  if (event.defaultPrevented || !event.key || event.altKey || isComposing(event)) return;
  const mod = MAC ? event.metaKey : event.ctrlKey;
  if (!mod && (event.ctrlKey || event.metaKey)) return;
  const key = event.key.toLowerCase();
  const typing = (event.target as Element).closest?.("input, textarea, select, [contenteditable]");
  const covered = document.querySelector("dialog:modal, [popover=auto]:popover-open");
  if (!mod && (covered || (typing && key !== "escape"))) return;
  const stroke = `${mod ? "mod+" : ""}${mod && event.shiftKey ? "shift+" : ""}${key}`;
  if (stroke === "mod+z" && typing && (typing as HTMLInputElement).value !== "") return; // The field's own Undo.
  const sequence = event.timeStamp - previous.time < SEQUENCE_MS ? `${previous.stroke} ${stroke}` : null;
  previous = { stroke, time: event.timeStamp };
  const binding = bindings.find(({ keys }) => keys === sequence) ?? bindings.find(({ keys }) => keys === stroke);
  if (!binding) return;
  event.preventDefault();
  binding.run();
});
