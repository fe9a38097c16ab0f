import { ChevronLeft } from "lucide-react";
import { createContext, type ReactNode, useContext } from "react";
import { createPortal } from "react-dom";
import { goUp, t, useCramped, usePageTitle } from "../lib";
import { IconButton } from "./Button";
import { cx } from "./classes";

/** The place in the app's header that the current screen fills. */
export const HeaderContext = createContext<HTMLElement | null>(null);

interface ScreenProps {
  title: string;
  /** In the header. With little room, Buttons that have an icon show only that: keep to two or three. */
  actions?: ReactNode;
  /** "page" scrolls in a centred column, "wide" in the full width; "fill" leaves size and scrolling to the children. */
  layout?: "page" | "wide" | "fill";
  className?: string;
  children: ReactNode;
}

export function Screen({ title, actions, layout = "page", className, children }: ScreenProps) {
  const header = useContext(HeaderContext);
  usePageTitle(title);
  const heading = (
    <>
      <h1 className="truncate">{title}</h1>
      <div className="screen-actions">{actions}</div>
    </>
  );
  return (
    <div className={cx("screen", `screen-${layout}`, className)}>
      {header && createPortal(heading, header)}
      {children}
    </div>
  );
}

interface SplitProps {
  list: ReactNode;
  /** Whether something is chosen. With little room it then shows only the children, and otherwise only the list. */
  open: boolean;
  /** The address of the list, such as "#/skills". Keep the choice in the address, so that the phone's Back works too. */
  back: string;
  /** Leaves the detail's padding and scrolling to the children, as for an editor. */
  fill?: boolean;
  /** The detail, or an Empty while nothing is chosen. */
  children: ReactNode;
}

/** A list beside its detail, inside a `<Screen layout="fill">`. */
export function Split({ list, open, back, fill, children }: SplitProps) {
  const cramped = useCramped();
  const header = useContext(HeaderContext);
  return (
    <div className="split">
      <div className="split-list" hidden={cramped && open}>
        {list}
      </div>
      {(open || !cramped) && (
        <div className="split-detail">
          {cramped &&
            header &&
            createPortal(
              <IconButton className="split-back" icon={ChevronLeft} label={t("Back")} onClick={() => goUp(back)} />,
              header,
            )}
          <div className={cx("screen", fill ? "screen-fill" : "screen-page")}>{children}</div>
        </div>
      )}
    </div>
  );
}
