import { afterPaint } from "./frames";
import { followTabs, persisted } from "./storage";

export type Theme = "midnight" | "twilight" | "dawn";

/**
 * This device's look. `textSize` is a percentage of the browser's own size.
 * index.html reads the saved theme too, so that the page has its colour while the app is still being parsed.
 */
export const useAppearance = persisted<{ theme: Theme; textSize: number }>("appearance", {
  theme: "midnight",
  textSize: 100,
});

export const useTheme = () => useAppearance((state) => state.theme);

/** The value of a theme variable, for what CSS cannot reach, such as a canvas: `themeColor("--accent")`. */
export const themeColor = (name: string) => getComputedStyle(document.documentElement).getPropertyValue(name).trim();

function apply(): void {
  const { theme, textSize } = useAppearance.getState();
  const root = document.documentElement;
  root.dataset.theme = theme;
  root.style.fontSize = `${textSize}%`;
  afterPaint(() => document.querySelector('meta[name="theme-color"]')?.setAttribute("content", themeColor("--bg")));
}

apply();
useAppearance.subscribe(apply);
followTabs("appearance", useAppearance);
