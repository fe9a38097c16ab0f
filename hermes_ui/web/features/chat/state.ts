// What the server knows about a chat besides its messages.
import { api, persisted, refresh, useApi, withQuery } from "../../lib";
import { keyOf } from "./store";

export interface Choices {
  model?: string | null;
  reasoning_effort?: string | null;
  personality?: string | null;
}

export interface Todo {
  id: string;
  content: string;
  status: string;
}

export interface ChatState {
  queue: { id: string; text: string }[];
  paused: boolean;
  todos: Todo[];
  context: { tokens: number | null; window: number | null };
  settings: Choices & { workspace?: string | null };
  asides: string[];
  can: { steer: boolean; model: boolean; effort: boolean };
}

export const useChatState = (id: string | null) => useApi<ChatState>(withQuery("chat/state", { session_id: id })).data;

/** Each agent's choices for a chat that has not begun. They go out with its first message. */
export const useFirstChoices = persisted<Record<string, Choices | undefined>>("choices", {}, "tab");

export function useChoices(id: string | null): Choices {
  const first = useFirstChoices((all) => all[keyOf(null)]);
  return { ...useChatState(id)?.settings, ...(id ? null : first) };
}

export async function choose(id: string | null, choices: Choices): Promise<void> {
  if (!id) return useFirstChoices.setState((all) => ({ [keyOf(null)]: { ...all[keyOf(null)], ...choices } }));
  await api.patch("chat/state", { session_id: id, ...choices });
  await refresh("chat/state");
}
