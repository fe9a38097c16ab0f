import { type UIEvent, useLayoutEffect, useRef } from "react";
import { cx } from "./classes";

/** Keeps a box at its end while `content` changes, unless the reader has scrolled up. `box` holds its props. */
export function useFollowEnd<Box extends HTMLElement>(content: unknown) {
  const ref = useRef<Box>(null);
  const atEnd = useRef(true);
  useLayoutEffect(() => {
    if (content && atEnd.current) ref.current?.scrollTo(0, ref.current.scrollHeight);
  }, [content]);
  function onScroll({ currentTarget: box }: UIEvent) {
    atEnd.current = box.scrollHeight - box.scrollTop - box.clientHeight < 30;
  }
  return { atEnd, box: { ref, onScroll, tabIndex: 0 } };
}

/** A program's text, in a box that scrolls. With `tail` it shows the end. */
export function Output({ text, tail, className }: { text: string; tail?: boolean; className?: string }) {
  const { box } = useFollowEnd<HTMLPreElement>(tail && text);
  return (
    <pre className={cx("output", className)} dir="ltr" {...box}>
      {text}
    </pre>
  );
}
