import { create } from "zustand";
import { errorText, getAgent, switchAgent, t } from "../lib";

export interface Toast {
  id: number;
  text: string;
  failed: boolean;
  action?: { label: string; run: () => unknown };
}

const SHOWN = 3;

export const useToasts = create<Toast[]>(() => []);
let count = 0;

export const dismissToast = (id: number) => useToasts.setState((all) => all.filter((one) => one.id !== id), true);

function show(added: Omit<Toast, "id">): void {
  const repeats = (one: Toast) => one.text === added.text && !one.action;
  useToasts.setState((all) => [...all.filter((one) => !repeats(one)), { ...added, id: ++count }].slice(-SHOWN), true);
}

/** A short message that leaves by itself: `toast(t("Deleted"), {undo: () => api.post(...)})`. */
export function toast(text: string, { undo, action }: { undo?: () => unknown; action?: Toast["action"] } = {}): void {
  const agent = getAgent();
  // Requests go to the chosen agent, so Undo first returns to the one whose change it takes back.
  function run() {
    if (agent !== getAgent()) switchAgent(agent);
    return undo?.();
  }
  show({ text, failed: false, action: undo ? { label: t("Undo"), run } : action });
}

toast.error = (error: unknown) => show({ text: errorText(error), failed: true });

/** Runs work that nothing waits for, and shows its failure as a toast. */
export async function attempt(work: () => unknown): Promise<void> {
  try {
    await work();
  } catch (error) {
    toast.error(error);
  }
}
