import { FolderTree } from "lucide-react";
import { api, type Feature, getSpace, lazy, listen, type Mentions, navigate, t, withQuery } from "../../lib";
import { type Entry, filesHref } from "./address";

const mentions: Mentions = async (q) => {
  const { entries } = await api.get<{ entries: Entry[] }>(withQuery("files/find", { path: getSpace(), q, limit: 8 }));
  return entries.map(({ name, relative = name }) => ({
    label: name,
    hint: relative === name ? undefined : relative,
    text: /\s/.test(relative) ? `@"${relative}"` : `@${relative}`,
  }));
};

export const feature: Feature = {
  screens: [
    { id: "files", title: t("Files"), icon: FolderTree, keys: "g f", component: lazy(() => import("./FilesScreen")) },
  ],
  mentions: [mentions],
  start: () => listen("file.open", ({ path }) => navigate(filesHref({ file: path }))),
};
