import { create } from "zustand";
import { api, closeChat, formatDate, formatTime, getChatId, plural, refresh, serverNow, t } from "../../lib";
import { deleteWithUndo, toast } from "../../ui";

export interface Match {
  /** The chat, or one of its side questions. */
  session_id: string;
  /** The query that makes a chat open at this message. */
  at: Record<string, string | number>;
  role: string;
  /** Plain text and found text in turn, starting with plain. */
  snippet: string[];
}

export interface Chat {
  id: string;
  title: string;
  source: string;
  last_active: number;
  streaming: boolean;
  needs_you: boolean;
  unread: boolean;
  pinned: boolean;
  archived: boolean;
  folder: string | null;
  /** In a search. */
  matches?: Match[];
  title_match?: boolean;
}

export const titleOf = ({ title }: Chat) => (title === "Untitled chat" ? t("Untitled chat") : title);

export interface ChatPage {
  sessions: Chat[];
  next: string | null;
  total: number;
  offset: number;
  folders: string[];
  sources: string[];
}

type Change = Partial<Pick<Chat, "pinned" | "archived" | "folder" | "unread"> & { deleted: boolean }>;

export const chatPath = (id: string) => `sessions/${encodeURIComponent(id)}`;

export async function change(ids: string[], fields: Change): Promise<void> {
  await api.patch("sessions", { ids, ...fields });
  await refresh("sessions");
}

export const rename = (id: string, title: string) => api.patch(chatPath(id), { title });

export async function archive(ids: string[], archived: boolean): Promise<void> {
  await change(ids, { archived });
  const text = archived
    ? plural(ids.length, "Chat archived", "{n} chats archived")
    : plural(ids.length, "Chat unarchived", "{n} chats unarchived");
  toast(text, { undo: () => change(ids, { archived: !archived }) });
}

export const remove = (ids: string[]) =>
  deleteWithUndo(plural(ids.length, "Chat deleted", "{n} chats deleted"), {
    leave: () => ids.includes(getChatId() ?? "") && closeChat(),
    remove: () => change(ids, { deleted: true }),
    restore: () => change(ids, { deleted: false }),
  });

export type OpenDialog =
  | { kind: "palette" | "shortcuts" }
  | { kind: "rename"; chat: Chat }
  | { kind: "move"; ids: string[]; folder: string | null }
  | { kind: "folder"; folder: string }
  | { kind: "export"; id: string };

export const useDialog = create<OpenDialog | null>(() => null);
export const openDialog = (dialog: OpenDialog | null) => useDialog.setState(dialog, true);
export const closeDialog = () => openDialog(null);

/** The time today, the weekday this week, and otherwise the date. */
export function shortTime(time: number): string {
  const days = (new Date(serverNow() * 1000).setHours(0, 0, 0, 0) / 1000 - time) / 86_400;
  if (days <= 0) return formatTime(time);
  if (days <= 6) return formatDate(time, { weekday: "short" });
  return formatDate(time, days < 330 ? { month: "short", day: "numeric" } : { month: "short", year: "numeric" });
}
