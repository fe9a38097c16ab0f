import { create } from "zustand";
import { errorText, getAgent, navigate, switchAgent, t } from "../lib";

export interface Toast {
  id: number;
  text: string;
  failed: boolean;
  action?: { label: string; keys?: string; run: () => unknown };
  /** The chat that it tells of. It leaves when that chat is shown, or for a newer toast about it. */
  chat?: string | null;
  /** When it appeared, by `performance.now()`. */
  since: number;
}

const SHOWN = 3;

export const useToasts = create<Toast[]>(() => []);
let count = 0;

export const dismissToast = (id: number) => useToasts.setState((all) => all.filter((one) => one.id !== id), true);

function show(added: Omit<Toast, "id" | "since">): void {
  const repeats = (one: Toast) => (one.chat ? one.chat === added.chat : one.text === added.text && !one.action);
  const made = { ...added, id: ++count, since: performance.now() };
  useToasts.setState((all) => [...all.filter((one) => !repeats(one)), made].slice(-SHOWN), true);
}

/** A short message that leaves by itself: `toast(t("Deleted"), {undo: () => api.post(...)})`. */
export function toast(
  text: string,
  { undo, action, chat }: { undo?: () => unknown } & Pick<Toast, "action" | "chat"> = {},
): void {
  const agent = getAgent();
  // Requests go to the chosen agent, so Undo first returns to the one whose change it takes back.
  function run() {
    if (agent !== getAgent()) switchAgent(agent);
    return undo?.();
  }
  show({ text, failed: false, chat, action: undo ? { label: t("Undo"), keys: "mod+z", run } : action });
}

toast.error = (error: unknown) => show({ text: errorText(error), failed: true });

interface Deletion<T> {
  /** Leaves the thing's page, if that is shown. It comes first, or the page would ask again for what is going. */
  leave: () => unknown;
  remove: () => Promise<T>;
  restore: (removed: T) => Promise<unknown>;
}

/** Deletes something and offers Undo. Undo, or a failure, returns to its page unless the user has gone on since. */
export async function deleteWithUndo<T>(text: string, { leave, remove, restore }: Deletion<T>): Promise<void> {
  const from = location.hash;
  leave();
  const to = location.hash;
  const reopen = () => from !== to && location.hash === to && navigate(from, { replace: true });
  try {
    const removed = await remove();
    toast(text, { undo: () => restore(removed).then(reopen) });
  } catch (error) {
    reopen();
    throw error;
  }
}

/** Runs work that nothing waits for, and shows its failure as a toast. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    toast.error(error);
  }
}
