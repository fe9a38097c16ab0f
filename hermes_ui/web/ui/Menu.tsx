import { Check, Ellipsis, type LucideIcon } from "lucide-react";
import {
  type FocusEvent,
  Fragment,
  type KeyboardEvent,
  type ReactNode,
  useEffect,
  useLayoutEffect,
  useRef,
  useState,
} from "react";
import { isTouch } from "../lib";
import { Button, type ButtonProps } from "./Button";
import { cx } from "./classes";
import { attempt } from "./toast";

const MARGIN = 8;

/** Puts a popover under its button, or over it where there is more room, and keeps it on screen. */
function place(popover: HTMLElement, button: HTMLElement): void {
  const anchor = button.getBoundingClientRect();
  const below = (visualViewport?.height ?? innerHeight) - anchor.bottom;
  const up = below < popover.scrollHeight + 2 * MARGIN && anchor.top > below;
  const width = popover.offsetWidth;
  const left = anchor.left > innerWidth / 2 ? anchor.right - width : anchor.left;
  popover.style.maxHeight = `${Math.max(160, (up ? anchor.top : below) - 2 * MARGIN)}px`;
  popover.style.left = `${Math.max(MARGIN, Math.min(left, innerWidth - width - MARGIN))}px`;
  popover.style.top = `${Math.max(MARGIN, up ? anchor.top - popover.offsetHeight - 4 : anchor.bottom + 4)}px`;
}

/** A popover closes without an event when its row is moved, as in a list that others reorder. Returns the way to stop. */
function keepOpen(popover: HTMLElement, button: HTMLElement): () => void {
  let wanted = true;
  let focused: HTMLElement | undefined;
  const listening = new AbortController();
  const { signal } = listening;
  popover.addEventListener("beforetoggle", (event) => (wanted = event.newState === "open"), { signal });
  popover.addEventListener("focusin", (event) => (focused = event.target as HTMLElement), { signal });
  const moves = new MutationObserver(() => {
    if (!wanted || !popover.isConnected || popover.matches(":popover-open")) return;
    // On closing, the browser returns the focus to where it was at the opening.
    button.focus({ preventScroll: true });
    popover.showPopover();
    focused?.focus({ preventScroll: true });
  });
  moves.observe(document.body, { childList: true, subtree: true });
  return () => {
    listening.abort();
    moves.disconnect();
  };
}

const focusable = (popover: HTMLElement) => [...popover.querySelectorAll<HTMLElement>("input, a, button:enabled")];

function moveFocus(event: KeyboardEvent<HTMLElement>): void {
  const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
  if (!step || event.target instanceof HTMLSelectElement) return;
  event.preventDefault();
  const items = focusable(event.currentTarget);
  items.at((items.indexOf(document.activeElement as HTMLElement) + step) % items.length)?.focus();
}

interface TriggerProps extends Pick<ButtonProps, "icon" | "variant" | "small" | "disabled" | "className"> {
  /** The button's accessible name and tooltip. */
  label: string;
  /** The button's visible content; without it, the button is an icon. */
  text?: ReactNode;
}

interface PopoverProps extends TriggerProps {
  role?: "menu" | "dialog";
  children: (close: () => void) => ReactNode;
}

/** A button and the native popover that it opens. The children render only while it is open. */
export function Popover({ label, text, role = "dialog", children, ...trigger }: PopoverProps) {
  const button = useRef<HTMLButtonElement>(null);
  const popover = useRef<HTMLDivElement>(null);
  const [open, setOpen] = useState(false);

  useEffect(() => {
    const element = popover.current;
    if (!element || !button.current) return;
    element.popover = "auto";
    button.current.popoverTargetElement = element;
    element.ontoggle = () => setOpen(element.matches(":popover-open"));
  }, []);

  useLayoutEffect(() => {
    const [element, anchor] = [popover.current, button.current];
    if (!open || !element || !anchor) return;
    place(element, anchor);
    const letGo = keepOpen(element, anchor);
    // A field with the focus would raise a phone's keyboard over the choices.
    focusable(element)
      .find((one) => !isTouch() || !one.matches("input"))
      ?.focus({ preventScroll: true });
    const observer = new ResizeObserver(() => requestAnimationFrame(() => place(element, anchor)));
    observer.observe(element);
    observer.observe(document.documentElement);
    return () => {
      observer.disconnect();
      letGo();
    };
  }, [open]);

  const close = () => popover.current?.togglePopover(false);
  function onBlur({ relatedTarget: next }: FocusEvent) {
    if (next && next !== button.current && !popover.current?.contains(next)) close();
  }
  const aria = { "aria-label": label, "aria-haspopup": role, "aria-expanded": open };
  return (
    <>
      <Button ref={button} variant="ghost" title={label} {...aria} {...trigger}>
        {text}
      </Button>
      <div ref={popover} className="popover" {...(open && { role, "aria-label": label, onKeyDown: moveFocus, onBlur })}>
        {open && children(close)}
      </div>
    </>
  );
}

export interface MenuItem {
  label: string;
  /** What it throws is shown as a toast. */
  run: () => unknown;
  icon?: LucideIcon;
  hint?: string;

  /** Makes it one of a choice. */
  checked?: boolean;
  danger?: boolean;
  disabled?: boolean;
  /** Draws a line, or a heading, above it. */
  section?: boolean | string;
}

/** A menu behind a button, "…" by default. False items are left out. */
export function Menu({ items, ...trigger }: TriggerProps & { items: (MenuItem | false | null | undefined)[] }) {
  const entry = (item: MenuItem, close: () => void) => (
    <button
      type="button"
      className={cx("menu-item", item.danger && "menu-danger")}
      disabled={item.disabled}
      {...{ role: item.checked === undefined ? "menuitem" : "menuitemradio", "aria-checked": item.checked }}
      onClick={() => {
        close();
        void attempt(item.run);
      }}
    >
      {item.icon && <item.icon size="1.1em" />}
      <span className="grow">
        {item.label}
        {item.hint && <small>{item.hint}</small>}
      </span>

      {item.checked && <Check size="1.1em" color="var(--accent)" />}
    </button>
  );
  return (
    <Popover role="menu" icon={trigger.text ? undefined : Ellipsis} {...trigger}>
      {(close) =>
        items.map(
          (item, index) =>
            item && (
              <Fragment key={index}>
                {item.section && <div className="menu-section">{item.section}</div>}
                {entry(item, close)}
              </Fragment>
            ),
        )
      }
    </Popover>
  );
}
