// Which messages are in the page, and where the view stands among them.
import { startTransition, useEffect, useLayoutEffect, useRef, useState } from "react";
import { PAGE } from "./store";

/** The most messages in the page at once. */
const WINDOW = 5 * PAGE;
/** How near an edge of the window the view comes before the window moves. */
const MARGIN_PX = 500;
/** A chat opens with so many messages, and as many more until they fill the view. */
const OPENING = 4;
/** The rest of its page waits so long, to let what is in view get its colours first. */
const OPENING_MS = 300;

/**
 * Renders a window of `ids` that slides with the view. The view follows the end until the reader scrolls up,
 * and then holds still on a message, whatever grows or loads around it. `reachTop` asks for older messages.
 */
export function useWindow(ids: string[], reachTop: () => void) {
  const scroller = useRef<HTMLDivElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const [first, setFirst] = useState<string>();
  const [following, setFollowing] = useState(true);
  const view = useRef({ following, top: 0, height: 0, anchor: null as HTMLElement | null, anchorTop: 0 }).current;

  const chosen = first ? ids.indexOf(first) : -1;
  const [opened, setOpened] = useState(false);
  const loaded = ids.length > 0;
  useEffect(() => {
    if (!loaded) return;
    const timer = setTimeout(() => startTransition(() => setOpened(true)), OPENING_MS);
    return () => clearTimeout(timer);
  }, [loaded]);
  const wanted = chosen < 0 ? ids.length - (opened ? PAGE : OPENING) : chosen;
  const start = Math.max(0, wanted, following ? ids.length - WINDOW : 0);
  const end = Math.min(ids.length, start + WINDOW);
  // As the page has them. A render in the background is ahead of it.
  const latest = useRef({ ids, start, end, reachTop, opened });
  useLayoutEffect(() => {
    latest.current = { ids, start, end, reachTop, opened };
  });

  const [controls] = useState(() => {
    function follow(on: boolean) {
      if (view.following === on) return;
      view.following = on;
      setFollowing(on);
      if (!on) setFirst(latest.current.ids[latest.current.start]);
    }

    /** Notes where the view is, and moves the window if the view is near one of its edges. */
    function look() {
      if (!scroller.current || !content.current) return;
      const { scrollTop, scrollHeight, clientHeight } = scroller.current;
      const { ids, start, end, reachTop, opened } = latest.current;
      const below = scrollHeight - clientHeight - scrollTop;
      if (below < 2 && end === ids.length) follow(true);
      else if (scrollTop < view.top) follow(false);
      else if (scrollTop > view.top && below < 48 && end === ids.length) follow(true);
      view.top = scrollTop;
      view.anchor = null;
      if (!view.following) {
        const rows = [...content.current.querySelectorAll<HTMLElement>(":scope > article")];
        view.anchor = rows.find((row) => row.offsetTop + row.offsetHeight > scrollTop) ?? null;
        view.anchorTop = view.anchor?.offsetTop ?? 0;
      }
      if (scrollTop < (opened ? MARGIN_PX : 1)) {
        setFirst(ids[Math.max(0, start - (opened ? PAGE : OPENING))]);
        if (start === 0) reachTop();
      } else if (below < MARGIN_PX && end < ids.length) setFirst(ids[start + PAGE]);
    }

    /** Puts the view back where it belongs after the content has changed. */
    function hold() {
      const box = scroller.current;
      // A welcome that is taller than the view is read from its top.
      if (!box || !content.current?.querySelector("article")) return;
      // At the very end the browser may have moved the view, since the content shrank; elsewhere the reader has.
      const top = box.scrollHeight - box.clientHeight - box.scrollTop < 2 ? view.top : box.scrollTop;
      if (top < view.top) follow(false);
      if (view.following) box.scrollTop = box.scrollHeight;
      else if (view.anchor?.isConnected && view.anchor.offsetTop !== view.anchorTop) {
        box.scrollTop = top + view.anchor.offsetTop - view.anchorTop;
      }
      view.top = box.scrollTop;
      view.height = box.scrollHeight;
      look();
    }

    return {
      hold,
      /** For a text that has grown. A scroll from the observer, in the frame, would cost another frame. */
      keepUp() {
        const box = scroller.current;
        if (!box || !view.following || document.hidden || box.scrollHeight === view.height) return;
        hold();
      },
      scrolled: () => scroller.current?.scrollTop === view.top || look(),
      /** Stops following, so that something that the reader opens stays where it is. */
      stay() {
        follow(false);
        requestAnimationFrame(look);
      },
      toEnd() {
        view.top = 0;
        follow(true);
        setFirst(undefined);
        hold();
      },
      /** Moves the window to a message, which the caller then scrolls to. */
      include(id: string) {
        const { ids } = latest.current;
        follow(false);
        setFirst(ids[Math.max(0, ids.indexOf(id) - PAGE)]);
      },
      scrollTo(row: Element) {
        row.scrollIntoView({ block: row.clientHeight < innerHeight / 2 ? "center" : "start" });
        follow(false);
        look();
      },
    };
  });

  // Scrolling before the frame, and not only from the observer in it, saves a second frame for every update.
  useLayoutEffect(controls.hold);

  useEffect(() => {
    const box = scroller.current;
    if (!box || !content.current) return;
    const observer = new ResizeObserver(controls.hold);
    observer.observe(box);
    observer.observe(content.current);
    box.onscroll = controls.scrolled;
    return () => observer.disconnect();
  }, [controls]);

  return { scroller, content, start, end, following, controls };
}
