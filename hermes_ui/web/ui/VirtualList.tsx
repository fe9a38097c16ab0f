import { type KeyboardEvent, memo, type ReactNode, useEffect, useLayoutEffect, useMemo, useRef, useState } from "react";
import { useLatest } from "../lib";
import { cx } from "./classes";

type Key = string | number;

interface Props<T> {
  items: readonly T[];
  itemKey: (item: T, index: number) => Key;
  /** A guess in pixels; rows are measured once they are shown. */
  rowHeight?: number;

  /** Called with the index of the first rendered row, for a list that fetches only what is in view. */
  onMove?: (first: number) => void;
  className?: string;
  children: (item: T, index: number) => ReactNode;
}

/** Rows are rendered this many pixels beyond the view, which is followed in steps of half as much. */
const SPARE = 240;

/** The index of the row that lies at `y`. */
function rowAt(tops: Float64Array, y: number): number {
  let [low, high] = [0, tops.length - 2];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if ((tops[middle] ?? 0) <= y) low = middle;
    else high = middle - 1;
  }
  return low;
}

const controls = (within?: Element | null) => [
  ...(within?.querySelectorAll<HTMLElement>("a[href], button, input") ?? []),
];

/** The arrows go from row to row. Tab goes through one row and then out, since there may be thousands. */
function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const { key, shiftKey, currentTarget: list } = event;
  const target = event.target as HTMLElement;
  const row = target.closest(".virtual > div > div");
  if (!row || target.closest(".popover")) return;
  const end = shiftKey ? 0 : -1;
  if (key === "Tab" && target === controls(row).at(end)) controls(list).at(end)?.focus({ preventScroll: true });
  if (key !== "ArrowDown" && key !== "ArrowUp") return;
  event.preventDefault();
  const next = controls(key === "ArrowDown" ? row.nextElementSibling : row.previousElementSibling);
  (next.find((control) => control.matches("a")) ?? next[0])?.focus();
}

function AnyRow<T>({ item, index, children }: { item: T; index: number } & Pick<Props<T>, "children">) {
  return <div>{children(item, index)}</div>;
}
/** Scrolling and measuring leave the rows that stay in view alone. */
const Row = memo(AnyRow) as typeof AnyRow;

/** Scrolls any number of rows and renders only those in view. It fills the height of a flex column. */
export function VirtualList<T>({ items, itemKey, rowHeight = 44, onMove, className, children }: Props<T>) {
  const scroller = useRef<HTMLDivElement>(null);
  const [view, setView] = useState({ top: 0, height: 0 });
  // The lowest row so far stands for those not yet seen, so a list of equal rows is exact from its first screen.
  const [sizes, setSizes] = useState({ usual: 0, unusual: new Map<Key, number>() });
  const keyOf = useLatest(itemKey);
  const heightOf = (key: Key) => sizes.unusual.get(key) ?? sizes.usual;

  const tops = useMemo(() => {
    const sums = new Float64Array(items.length + 1);
    for (let index = 0; index < items.length; index++) {
      const own = sizes.unusual.size && sizes.unusual.get(keyOf.current(items[index] as T, index));
      sums[index + 1] = (sums[index] ?? 0) + (own || sizes.usual || rowHeight);
    }
    return sums;
  }, [items, sizes, rowHeight, keyOf]);

  const total = tops[items.length] ?? 0;
  const top = Math.min(view.top, total - view.height);
  const first = rowAt(tops, top - SPARE);
  const end = Math.min(items.length, rowAt(tops, top + view.height + SPARE) + 1);
  const shown = Array.from(items.slice(first, end), (item, at) => ({ item, key: itemKey(item, first + at) }));

  const follow = useLatest(() => {
    const box = scroller.current;
    if (!box?.clientHeight) return;
    const seen = { top: box.scrollTop - (box.scrollTop % (SPARE / 2)), height: box.clientHeight };
    if (seen.top !== view.top || seen.height !== view.height) setView(seen);
    const heights = Array.from(box.firstElementChild?.children ?? [], (row) => (row as HTMLElement).offsetHeight);
    if (shown.every(({ key }, at) => heights[at] === heightOf(key))) return;
    const usual = Math.min(sizes.usual || Infinity, ...heights.filter(Boolean));
    for (const [at, { key }] of shown.entries()) {
      if (heights[at] === usual) sizes.unusual.delete(key);
      else sizes.unusual.set(key, heights[at] ?? usual);
    }
    setSizes({ usual: Number.isFinite(usual) ? usual : 0, unusual: sizes.unusual });
  });

  const rendered = shown.map(({ key }) => key).join("\n");
  useLayoutEffect(() => {
    const box = scroller.current;
    if (!box) return;
    if (!view.height && box.clientHeight) setView({ top: 0, height: box.clientHeight });
    // It reports each row once at the start, and again whenever its size changes.
    const observer = new ResizeObserver(() => follow.current());
    for (const element of [box, ...(box.firstElementChild?.children ?? [])]) observer.observe(element);
    return () => observer.disconnect();
  }, [rendered]);

  useEffect(() => onMove?.(first), [first, onMove]);

  return (
    <div
      ref={scroller}
      className={cx("virtual", className)}
      onScroll={() => follow.current()}
      onKeyDownCapture={moveFocus}
    >
      <div style={{ height: total, paddingTop: tops[first] }}>
        {shown.map(({ item, key }, at) => (
          <Row key={key} item={item} index={first + at}>
            {children}
          </Row>
        ))}
      </div>
    </div>
  );
}
