import { DEFAULT_AGENT, useApi, withQuery } from "../../lib";

export interface Channel {
  id: string;
  title: string;
  /** In the order in which they answer. */
  members: string[];
  team: string | null;
}

export interface Plan {
  name: string;
  goal: string;
  /** The manager first. */
  members: string[];
}

export interface Team extends Plan {
  id: string;
  manager: string;
  channel: string;
}

interface Listed {
  id: string;
  title: string;
  streaming: boolean;
  needs_you: boolean;
  unread: boolean;
}

const LIST = withQuery("sessions", { source: "channel", pinned_first: 1, limit: 200, agent: DEFAULT_AGENT });

/** The channels as the chat list has them, whichever agent is chosen. Without any, a turn costs no request for them. */
export function useChannels(): Listed[] {
  const some = useApi<{ channels: Channel[] }>("channels?deleted=1").data?.channels.length;
  return useApi<{ sessions: Listed[] }>(some ? LIST : null).data?.sessions ?? [];
}
