import { Copy, Download, FolderInput, Paperclip, Pencil, Trash2 } from "lucide-react";
import { create } from "zustand";
import { api, copyText, download, emit, getRoute, navigate, showChat, t, wayBack, withQuery } from "../../lib";
import { type MenuItem, toast } from "../../ui";
import { moveDrafts } from "../../ui/editor";
import { contentPath } from "../../ui/preview";
import { type Entry, filesHref, isUnder } from "./address";

export type Asking =
  | { to: "rename" | "move"; entry: Entry }
  | { to: "create"; kind: "file" | "folder"; folder: string }
  | { to: "trash" }
  | { to: null };

/** The dialog that is open. */
export const useAsking = create<Asking>(() => ({ to: null }));
export const ask = (asking: Asking) => useAsking.setState(asking, true);

/** The file that a draft's API path stands for, if any. */
export const draftFile = (address: string) =>
  address.startsWith("files/") && new URLSearchParams(address.split("?")[1]).get("path");

/** Keeps the open file, and its unsaved text, with an entry that has moved, or with null lets them go. */
function follow(from: string, to: string | null) {
  const moved = (path: string | null) => (path && isUnder(path, from) ? to && to + path.slice(from.length) : path);
  moveDrafts((address) => {
    const path = draftFile(address);
    const now = path && moved(path);
    return path ? (now ? contentPath(now) : null) : address;
  });
  const { screen, query } = getRoute();
  if (screen !== "files") return;
  navigate(filesHref({ folder: moved(query.get("folder")), file: moved(query.get("file")) }), { replace: true });
}

export async function move(path: string, to: { folder?: string; name?: string }, undoable = true): Promise<void> {
  const moved = await api.post<{ path: string; from: { folder: string; name: string } }>("files/move", { path, ...to });
  if (moved.path === path) return;
  follow(path, moved.path);
  if (undoable && to.folder) toast(t("Moved {name}", moved.from), { undo: () => move(moved.path, moved.from, false) });
}

export const restore = (id: string) => api.post(`files/trash/${id}/restore`);

async function remove({ path, name }: Entry) {
  const { id } = await api.delete<{ id: string }>(withQuery("files", { path }));
  const reopen = wayBack(() => follow(path, null));
  toast(t("Moved {name} to the trash", { name }), { undo: () => restore(id).then(reopen) });
}

function attach(path: string) {
  showChat();
  emit("composer.attach", { path });
}

export const zipItem = (path: string): MenuItem => ({
  label: t("Download as zip"),
  hint: t("Without credentials and .git"),
  icon: Download,
  run: () => download(withQuery("files/zip", { path })),
});

export function entryItems(entry: Entry): (MenuItem | false)[] {
  const { path, name, kind, closed } = entry;
  const file = kind !== "folder" && !closed;
  return [
    file && { label: t("Attach to chat"), icon: Paperclip, run: () => attach(path) },
    file && { label: t("Download"), icon: Download, run: () => download(contentPath(path), name) },
    kind === "folder" && zipItem(path),
    { label: t("Copy path"), icon: Copy, run: () => copyText(path) },
    { label: t("Rename"), icon: Pencil, section: true, run: () => ask({ to: "rename", entry }) },
    { label: t("Move"), icon: FolderInput, run: () => ask({ to: "move", entry }) },
    { label: t("Delete"), icon: Trash2, danger: true, run: () => remove(entry) },
  ];
}
