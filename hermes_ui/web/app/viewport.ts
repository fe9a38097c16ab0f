import { afterPaint } from "../lib/frames";

/** A loss of height greater than this is a keyboard, not a browser's toolbar. */
const KEYBOARD_PX = 140;

/**
 * Keeps the app inside the part of the window that the on-screen keyboard leaves. Android shrinks the window for it;
 * iOS only shrinks and pans the visual viewport.
 */
export function followViewport(): void {
  const view = visualViewport;
  if (!view) return;
  const root = document.documentElement;
  let full = { width: 0, height: 0 };

  const update = (change?: Event) => {
    if (view.scale > 1.01) return;
    full = { width: innerWidth, height: Math.max(innerHeight, full.width === innerWidth ? full.height : 0) };
    const typing = document.activeElement?.matches("input, textarea, [contenteditable]") ?? false;
    root.toggleAttribute("data-keyboard", typing && full.height - view.height > KEYBOARD_PX);
    // These restyle the whole page, so until the first change the style sheet's own values stand.
    if (!change && Math.abs(view.height - innerHeight) < 1) return;
    root.style.setProperty("--viewport", `${view.height}px`);
    root.style.setProperty("--viewport-top", `${view.offsetTop}px`);
    root.style.setProperty("--keyboard", `${Math.max(0, innerHeight - view.height - view.offsetTop)}px`);
  };
  view.addEventListener("resize", update);
  view.addEventListener("scroll", update);
  afterPaint(update);
}
