/** Runs `work` once the next frame is on screen. Reading a size or a style before then makes the browser do it twice. */
export const afterPaint = (work: () => void) => void requestAnimationFrame(() => setTimeout(work));
