import { create } from "zustand";
import { type Actions, api, getChatId, offerPanel, openPanel, useApi, useChatId, withQuery } from "../../lib";

/** What the server found in a chat. One without a path is a block of a reply. */
export interface Artifact {
  id: string;
  name: string;
  kind: string;
  path: string | null;
  message_id: string;
  /** The reply already shows it. */
  inline: boolean;
}

export type Tab = { id: string; name: string } & Actions["artifact.open"];

const MAX_TABS = 8;

/** `front` was chosen while `chat` was open. */
const useStore = create<{ tabs: Tab[]; front?: string; chat?: string | null }>(() => ({ tabs: [] }));

export const bringUp = (front?: string) => useStore.setState({ front, chat: getChatId() });

/** With no front tab, as on coming to another chat, the list of the chat's artifacts shows. */
export function useTabs() {
  const { tabs, front, chat } = useStore();
  return { tabs, front: useChatId() === chat || !chat ? front : undefined };
}

export const useArtifacts = (sessionId: string | null) =>
  useApi<{ artifacts: Artifact[] }>(sessionId && withQuery("artifacts", { session_id: sessionId }));

let blocks = 0;

export function show(what: Actions["artifact.open"], name?: string, unasked = false): void {
  const { tabs } = useStore.getState();
  const content = (tab: Actions["artifact.open"]) => ("path" in tab ? tab.path : tab.code.trim());
  const tab = tabs.find((open) => content(open) === content(what)) ?? {
    ...what,
    id: String(++blocks),
    name: name ?? ("path" in what ? what.path.replace(/.*[\\/]/, "") : `artifact.${what.language || "txt"}`),
  };
  useStore.setState({ tabs: tabs.includes(tab) ? tabs : [...tabs, tab].slice(-MAX_TABS) });
  bringUp(tab.id);
  (unasked ? offerPanel : openPanel)("artifacts");
}

export async function showFound({ id, name, kind, path }: Artifact, sessionId: string, unasked = false): Promise<void> {
  if (path) return show({ path }, name, unasked);
  const { code } = await api.get<{ code: string }>(withQuery(`artifacts/${id}`, { session_id: sessionId }));
  show({ language: kind, code }, name, unasked);
}

export function close(tab: Tab): void {
  const tabs = useStore.getState().tabs.filter((other) => other !== tab);
  useStore.setState({ tabs });
  bringUp(tabs.at(-1)?.id);
}
