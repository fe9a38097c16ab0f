// What is dropped on the Files screen: files and folders from outside, or a row of the tree.
import type { DragEvent } from "react";
import { attempt } from "../../ui";
import { move } from "./actions";
import { type Upload, upload } from "./Uploads";

/** The drag type of a row of the tree. */
export const DRAGGED = "application/x-hermes-path";

/** The files of a dropped entry; a folder keeps its shape. */
async function unpack(entry: FileSystemEntry, folder: string): Promise<Upload[]> {
  if (entry.isFile) {
    return [{ folder, file: await new Promise((got, failed) => (entry as FileSystemFileEntry).file(got, failed)) }];
  }
  if (entry.name === ".git") return [];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Upload[] = [];
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((got, failed) => reader.readEntries(got, failed));
    if (!batch.length) return found;
    found.push(...(await Promise.all(batch.map((child) => unpack(child, `${folder}/${entry.name}`)))).flat());
  }
}

/** Props that take dropped files and rows: into the element with `data-folder` under the pointer, or else `folder`. */
export function dropProps(folder: string | undefined) {
  const welcome = ({ dataTransfer, target }: DragEvent) =>
    dataTransfer.types.some((type) => type === "Files" || type === DRAGGED) && !(target as Element).closest(".editor");
  const mark = (event: DragEvent, over: boolean) => {
    for (const marked of event.currentTarget.querySelectorAll(".files-over")) marked.classList.remove("files-over");
    const target = (event.target as Element).closest<HTMLElement>("[data-folder]");
    if (over) target?.classList.add("files-over");
    return target?.dataset.folder ?? folder;
  };
  return {
    onDragLeave: (event: DragEvent) => mark(event, false),
    onDragOver: (event: DragEvent) => welcome(event) && mark(event, true) && event.preventDefault(),
    onDrop(event: DragEvent) {
      const into = mark(event, false);
      if (!into || !welcome(event)) return;
      event.preventDefault();
      const path = event.dataTransfer.getData(DRAGGED);
      if (path) return void (path !== into && attempt(() => move(path, { folder: into })));
      const dropped = [...event.dataTransfer.items].map((item) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry ? unpack(entry, into) : file ? [{ file, folder: into }] : [];
      });
      void attempt(async () => upload((await Promise.all(dropped)).flat()));
    },
  };
}
