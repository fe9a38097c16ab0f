import { Check, Copy, type LucideIcon } from "lucide-react";
import { type ButtonHTMLAttributes, forwardRef, type MouseEvent, useEffect, useState } from "react";
import { copyText, t } from "../lib";
import { cx } from "./classes";
import { Spinner } from "./Status";
import { toast } from "./toast";

export interface ButtonProps extends ButtonHTMLAttributes<HTMLButtonElement> {
  variant?: "default" | "primary" | "danger" | "ghost";
  icon?: LucideIcon;
  small?: boolean;
  /** Shows a spinner and takes no clicks. Unlike `disabled`, it keeps the focus. */
  busy?: boolean;
  /** Makes it a link. One to another site opens in a new tab. */
  href?: string;
  download?: string | boolean;
}

const BUSY = { "aria-disabled": true, onClick: (event: MouseEvent) => event.preventDefault() };

export const Button = forwardRef<HTMLButtonElement, ButtonProps>(function Button(props, ref) {
  const { variant = "default", icon: Icon, small, busy, href, download, children, className, ...rest } = props;
  const classes = cx("button", `button-${variant}`, small && "button-small", !children && "button-icon", className);
  const content = (
    <>
      {busy ? <Spinner /> : Icon && <Icon size="1.15em" />}
      {children && <span className="button-label">{children}</span>}
    </>
  );
  if (href) {
    const outside = /^https?:/.test(href) && { target: "_blank", rel: "noreferrer" };
    return (
      <a className={classes} href={href} download={download} {...outside} {...(rest as object)}>
        {content}
      </a>
    );
  }
  return (
    <button type="button" ref={ref} className={classes} {...rest} {...(busy && BUSY)}>
      {content}
    </button>
  );
});

interface IconButtonProps extends Omit<ButtonProps, "children"> {
  icon: LucideIcon;
  /** Its accessible name and tooltip. */
  label: string;
  /** Makes it a toggle. */
  pressed?: boolean;
}

export function IconButton({ label, pressed, ...rest }: IconButtonProps) {
  return <Button variant="ghost" aria-label={label} title={label} aria-pressed={pressed} {...rest} />;
}

interface CopyProps extends Pick<ButtonProps, "variant" | "small" | "className" | "children"> {
  text: string | (() => string);
  label?: string;
}

/** An icon, or with children a labelled button, that copies text. */
export function CopyButton({ text, label = t("Copy"), children, ...rest }: CopyProps) {
  const [copied, setCopied] = useState(false);
  useEffect(() => {
    if (!copied) return;
    const timer = setTimeout(() => setCopied(false), 1500);
    return () => clearTimeout(timer);
  }, [copied]);

  async function copy() {
    if (await copyText(typeof text === "string" ? text : text())) setCopied(true);
    else toast.error(t("This browser did not allow copying. Select the text and copy it by hand."));
  }

  const shared = { icon: copied ? Check : Copy, onClick: copy, ...rest };
  if (children) return <Button {...shared}>{children}</Button>;
  return <IconButton label={copied ? t("Copied") : label} {...shared} />;
}
