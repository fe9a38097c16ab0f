import { Brain, UserRound } from "lucide-react";
import { api, t } from "../../lib";

export interface MemoryFile {
  target: "memory" | "user";
  name: string;
  entries: string[];
  used: number;
  limit: number;
  enabled: boolean;
  problem: string | null;
}

export const ABOUT = {
  memory: { label: t("Notes"), icon: Brain, about: t("What Hermes has learned about your systems and projects.") },
  user: { label: t("About you"), icon: UserRound, about: t("What Hermes knows about you and how you like to work.") },
};

/** Hermes counts code points, with three for each separator. */
export const sizeOf = (entries: string[]) =>
  [
    ...entries
      .map((entry) => entry.trim())
      .filter(Boolean)
      .join("\n§\n"),
  ].length;

export const change = (file: MemoryFile, before: string, after: string) =>
  api.patch(`memory/${file.target}`, { before, after });
