// What the user can do to a chat, from a button or from a slash command. A refusal is thrown.
import { create } from "zustand";
import { api, getAgent, openPanel, refresh, t } from "../../lib";
import { send } from "./outbox";
import { getTranscript, load } from "./store";

/** Counts the times that the user has added to a chat, each of which brings its end into view. */
export const useTurns = create(() => 0);
const showEnd = () => useTurns.setState((count) => count + 1);

export function say(...message: Parameters<typeof send>): void {
  send(...message);
  showEnd();
}

function streamOf(id: string | null): string {
  const run = getTranscript(id)?.run;
  if (!run) throw new Error(t("Hermes is not working on anything in this chat."));
  return run.stream_id;
}

export const stop = (id: string | null) => api.postRepeatable("chat/cancel", { stream_id: streamOf(id) });
export const pause = (id: string | null) => api.post("chat/pause", { stream_id: streamOf(id) });

/** Text for a run that has just ended is an ordinary message. */
export async function steer(id: string | null, text: string): Promise<void> {
  if (!text) throw new Error(t("Say what Hermes should do differently: /steer use the other file"));
  if (!getTranscript(id)?.run) return say(id, text);
  await api.post("chat/steer", { stream_id: streamOf(id), text });
  showEnd();
}

export async function resume(id: string | null, text?: string): Promise<void> {
  await api.post("chat/resume", { session_id: id, text });
  showEnd();
}

async function changeBranch(id: string, path: string, body: object): Promise<void> {
  const agent = getAgent();
  await api.post(path, { session_id: id, ...body });
  await load(id, agent);
}

/** Sends a user's message again on a new branch, with new text if there is any. */
export async function resend(id: string, replace: string, message?: string): Promise<void> {
  await changeBranch(id, "chat/start", { replace, message });
  showEnd();
}

export function retryLast(id: string | null): Promise<void> {
  const prompt = getTranscript(id)?.messages.findLast(({ role }) => role === "user");
  if (!id || !prompt) throw new Error(t("There is nothing to retry in this chat yet."));
  return resend(id, prompt.id);
}

export const fork = (id: string, message_id: string) => changeBranch(id, "chat/fork", { message_id });
export const switchBranch = (id: string, branch: string) => changeBranch(id, "chat/branch", { branch });

export async function askAside(id: string | null, message: string): Promise<void> {
  if (!id) throw new Error(t("A side question needs a chat. Send a message first."));
  if (message) {
    await api.post("chat/aside", { session_id: id, message });
    await refresh("chat/state");
  }
  openPanel("aside");
}
