import { api, t } from "../../lib";
import { deleteWithUndo } from "../../ui";

export interface Skill {
  id: string;
  name: string;
  command: string | null;
  description: string;
  tags: string[];
  triggers: string[];
  category: string;
  source: keyof typeof SOURCES;
  enabled: boolean;
  modified: number;
  problem: string | null;
  by_hermes: { action: "written" | "changed"; time: number } | null;
}

export const SOURCES = {
  user: t("User"),
  bundled: t("Bundled"),
  hub: t("Hub"),
  external: t("External"),
  plugin: t("Plugin"),
};
export const BY_HERMES = { written: t("Written by Hermes"), changed: t("Changed by Hermes") };
export const MAIN = "SKILL.md";

export const skillPath = (id: string) => `skills/${encodeURIComponent(id)}`;
export const filePath = (id: string, name: string) => `${skillPath(id)}/files/${encodeURIComponent(name)}`;
export const restore = (entry: string) => api.post(`skill-trash/${entry}/restore`);

export const moveToTrash = (path: string, name: string, leave = () => {}) =>
  deleteWithUndo(t("Moved {name} to Skills Safety", { name }), {
    leave,
    remove: () => api.delete<{ trashed: string }>(path),
    restore: ({ trashed }) => restore(trashed),
  });
