import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { cx } from "./classes";

interface CardProps {
  title?: string;
  description?: ReactNode;
  actions?: ReactNode;
  className?: string;
  children?: ReactNode;
}

/** A titled region. Its children are stacked with a gap. */
export function Card({ title, description, actions, className, children }: CardProps) {
  return (
    <section className={cx("card", className)} aria-label={title}>
      {(title || actions) && (
        <div className="card-head">
          <div className="card-title">
            {title && <h2>{title}</h2>}
            {description && <div className="muted small">{description}</div>}
          </div>
          {actions && <div className="inline">{actions}</div>}
        </div>
      )}
      {children}
    </section>
  );
}

/** The name of the thing on show, with its state after it and its controls at the far end. */
export function Heading({ title, state, children }: { title: string; state?: ReactNode; children: ReactNode }) {
  return (
    <div className="inline heading">
      <h2>
        {title} {state}
      </h2>
      <div className="inline">{children}</div>
    </div>
  );
}

/** Holds Rows. */
export const List = ({ label, children }: { label?: string; children: ReactNode }) => (
  <ul className="list" aria-label={label}>
    {children}
  </ul>
);

interface RowProps {
  title: ReactNode;
  subtitle?: ReactNode;
  icon?: LucideIcon;
  /** In place of the icon, such as a Dot or an Avatar. */
  lead?: ReactNode;
  href?: string;
  onClick?: () => void;
  active?: boolean;
  /** "div" outside a List, as in a VirtualList. */
  as?: "li" | "div";
  /** At the end of the row, outside its link: badges, buttons, a Menu. */
  children?: ReactNode;
}

export function Row({ title, subtitle, icon: Icon, lead, href, onClick, active, as: Tag = "li", children }: RowProps) {
  const Main = href ? "a" : onClick ? "button" : "div";
  const attributes = { href, onClick, type: Main === "button" ? ("button" as const) : undefined };
  return (
    <Tag className={cx("row", Main !== "div" && "row-link", active && "row-active")}>
      <Main className="row-main" aria-current={active || undefined} {...attributes}>
        {Icon ? <Icon size="1.2em" /> : lead}
        <span className="grow">
          <span className="row-title">{title}</span>
          {subtitle && <span className="row-subtitle">{subtitle}</span>}
        </span>
      </Main>
      {children}
    </Tag>
  );
}

/** Names and values, in two columns. Rows whose value is null or undefined are left out. */
export function Facts({ items }: { items: [name: string, value: ReactNode][] }) {
  return (
    <dl className="facts">
      {items.map(
        ([name, value]) =>
          value != null && (
            <div key={name}>
              <dt>{name}</dt>
              <dd>{value}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
