import { type MutableRefObject, useEffect, useLayoutEffect, useRef, useState, useSyncExternalStore } from "react";
import { serverNow } from "./clock";

/** A ref that always holds the newest value, so that an effect can use it without running again. */
export function useLatest<T>(value: T): MutableRefObject<T> {
  const ref = useRef(value);
  ref.current = value;
  return ref;
}

/** Runs `work` when the component goes, or the page does. */
export function useOnLeave(work: () => void): void {
  const latest = useLatest(work);
  useLayoutEffect(() => {
    const leave = () => latest.current();
    addEventListener("pagehide", leave);
    return () => {
      removeEventListener("pagehide", leave);
      leave();
    };
  }, [latest]);
}

/** The value, once it has stayed the same for `delay` ms. */
export function useDebounced<T>(value: T, delay = 120): T {
  const [settled, setSettled] = useState(value);
  useEffect(() => {
    const timer = setTimeout(() => setSettled(value), delay);
    return () => clearTimeout(timer);
  }, [value, delay]);
  return settled;
}

/** The server's time in epoch seconds, renewed every `interval` ms: for countdowns and running clocks. */
export function useNow(interval = 1000): number {
  const [now, setNow] = useState(serverNow);
  useEffect(() => {
    const timer = setInterval(() => setNow(serverNow()), interval);
    return () => clearInterval(timer);
  }, [interval]);
  return now;
}

function media(query: string): [() => boolean, () => boolean] {
  const list = matchMedia(query);
  const matches = () => list.matches;
  const subscribe = (notify: () => void) => {
    list.addEventListener("change", notify);
    return () => list.removeEventListener("change", notify);
  };
  return [matches, () => useSyncExternalStore(subscribe, matches)];
}

/** One column and bottom navigation. In CSS: `@media (max-width: 720px)`. */
export const [isPhone, usePhone] = media("(max-width: 720px)");
/** A tablet or a phone: the right panel is a sheet. */
export const [isNarrow, useNarrow] = media("(max-width: 1100px)");
/** A finger is the main pointer, so there is probably no Shift+Enter. */
export const [isTouch] = media("(pointer: coarse)");
