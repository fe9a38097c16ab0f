import { Copy, Download, FolderInput, Paperclip, Pencil, Trash2 } from "lucide-react";
import { create } from "zustand";
import { api, copyText, download, emit, getRoute, navigate, showChat, t, withQuery } from "../../lib";
import { deleteWithUndo, type MenuItem, toast } from "../../ui";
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

/** Where each path is once `from` has moved to `to`, or with null has gone. */
const after = (from: string, to: string | null) => (path: string | null) =>
  path && isUnder(path, from) ? to && to + path.slice(from.length) : path;

type After = ReturnType<typeof after>;

const followDrafts = (moved: After) =>
  moveDrafts((address) => {
    const path = draftFile(address);
    const now = path && moved(path);
    return path ? (now ? contentPath(now) : null) : address;
  });

function followAddress(moved: After) {
  const { screen, query } = getRoute();
  if (screen !== "files") return;
  navigate(filesHref({ folder: moved(query.get("folder")), file: moved(query.get("file")) }), { replace: true });
}

export async function move(path: string, to: { folder?: string; name?: string }, undoable = true): Promise<void> {
  const moved = await api.post<{ path: string; from: { folder: string; name: string } }>("files/move", { path, ...to });
  if (moved.path === path) return;
  followDrafts(after(path, moved.path));
  followAddress(after(path, moved.path));
  if (undoable && to.folder) toast(t("Moved {name}", moved.from), { undo: () => move(moved.path, moved.from, false) });
}

export const restore = (id: string) => api.post(`files/trash/${id}/restore`);

const remove = ({ path, name }: Entry) =>
  deleteWithUndo(t("Moved {name} to the trash", { name }), {
    leave: () => followAddress(after(path, null)),
    async remove() {
      const { id } = await api.delete<{ id: string }>(withQuery("files", { path }));
      return { id, restoreDrafts: followDrafts(after(path, null)) };
    },
    restore: ({ id, restoreDrafts }) => restore(id).then(restoreDrafts),
  });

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
    { label: t("Copy path"), icon: Copy, run: () => copyText(path).then((done) => done && toast(t("Copied"))) },
    { label: t("Rename"), icon: Pencil, section: true, run: () => ask({ to: "rename", entry }) },
    { label: t("Move"), icon: FolderInput, run: () => ask({ to: "move", entry }) },
    { label: t("Delete"), icon: Trash2, danger: true, run: () => remove(entry) },
  ];
}
