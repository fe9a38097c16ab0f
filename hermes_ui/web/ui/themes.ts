import { type LucideIcon, Moon, Sun, SunMoon } from "lucide-react";
import { type Theme, t } from "../lib";

export const THEMES: readonly { value: Theme; label: string; icon: LucideIcon }[] = [
  { value: "midnight", label: t("Midnight"), icon: Moon },
  { value: "twilight", label: t("Twilight"), icon: SunMoon },
  { value: "dawn", label: t("Dawn"), icon: Sun },
];
