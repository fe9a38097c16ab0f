// What the page says in place of content, or beside it.
import { CircleAlert, CircleCheck, Info, type LucideIcon, TriangleAlert } from "lucide-react";
import type { ReactNode, Ref } from "react";
import { errorText, t } from "../lib";
import type { Tone } from "./classes";

/** Shows what a message has between backticks as code. */
export const withCode = (message: ReactNode) =>
  typeof message === "string"
    ? message.split(/`([^`]+)`/).map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))
    : message;

const NOTICE_ICONS: Partial<Record<Tone, LucideIcon>> = { ok: CircleCheck, warn: TriangleAlert, danger: CircleAlert };

interface NoticeProps {
  tone?: Tone;
  icon?: LucideIcon;
  title?: ReactNode;
  actions?: ReactNode;
  children?: ReactNode;
  box?: Ref<HTMLDivElement>;
}

/** A tinted message with its way out, for a screen or for the `banner` slot. */
export function Notice({ tone = "info", icon, title, actions, children, box }: NoticeProps) {
  const Icon = icon ?? NOTICE_ICONS[tone] ?? Info;
  return (
    <div ref={box} className="notice" data-tone={tone} role={tone === "danger" ? "alert" : "status"}>
      <Icon size="1.2em" />
      <div className="notice-text">
        {title && <strong>{title}</strong>} {withCode(children)}
      </div>
      {actions && <div className="inline">{actions}</div>}
    </div>
  );
}

/** Shows an error, if there is one. */
export const ErrorNotice = ({ error }: { error: unknown }) =>
  error ? <Notice tone="danger">{errorText(error)}</Notice> : null;

const reveal = (element: HTMLElement | null) => element?.scrollIntoView({ block: "nearest" });

/** Shows why something that the user asked for was refused. It scrolls into view, since their button may be far off. */
export const Refusal = ({ error }: { error: unknown }) =>
  error ? (
    <Notice tone="danger" box={reveal}>
      {errorText(error)}
    </Notice>
  ) : null;

/** What fills a place that has nothing to show. The children say what to do next. */
export function Empty(props: { icon?: LucideIcon; title: string; action?: ReactNode; children?: ReactNode }) {
  return (
    <div className="empty">
      {props.icon && (
        <span className="empty-icon">
          <props.icon size={22} />
        </span>
      )}
      <strong>{props.title}</strong>
      {props.children && <div className="muted">{withCode(props.children)}</div>}
      {props.action && <div className="inline">{props.action}</div>}
    </div>
  );
}

/** Placeholder rows. They fade in late, so that a quick answer does not flash. */
export function Loading() {
  return (
    <div className="loading" role="status" aria-label={t("Loading")}>
      <i />
      <i />
      <i />
    </div>
  );
}
