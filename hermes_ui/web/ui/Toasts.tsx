import { CircleAlert, X } from "lucide-react";
import { useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { t } from "../lib";
import { Button, IconButton } from "./Button";
import { useModals } from "./Dialog";
import { withCode } from "./Notice";
import { attempt, dismissToast, type Toast, useToasts } from "./toast";

function Item({ id, text, failed, action }: Toast) {
  const [held, setHeld] = useState(false);
  useEffect(() => {
    if (held) return;
    const timer = setTimeout(() => dismissToast(id), action || failed ? 10_000 : 4000);
    return () => clearTimeout(timer);
  }, [id, held, action, failed]);

  function act() {
    dismissToast(id);
    if (action) void attempt(action.run);
  }

  return (
    <div
      className="toast"
      role={failed ? "alert" : "status"}
      onPointerEnter={() => setHeld(true)}
      onPointerLeave={() => setHeld(false)}
      {...{ onFocus: () => setHeld(true), onBlur: () => setHeld(false) }}
    >
      {failed && <CircleAlert size="1.2em" color="var(--danger)" />}
      <span className="grow">{withCode(text)}</span>
      {action && (
        <Button small onClick={act}>
          {action.label}
        </Button>
      )}
      <IconButton small icon={X} label={t("Dismiss")} onClick={() => dismissToast(id)} />
    </div>
  );
}

/** Where toasts appear: in the top layer, and inside the topmost modal, because all else takes no clicks. */
export function Toasts() {
  const toasts = useToasts();
  const host = useModals((open) => open.at(-1)) ?? document.body;
  if (!toasts.length) return null;
  return createPortal(
    <div ref={raise} className="toasts">
      {toasts.map((one) => (
        <Item key={one.id} {...one} />
      ))}
    </div>,
    host,
  );
}

function raise(element: HTMLElement | null): void {
  if (!element?.isConnected) return;
  element.popover = "manual";
  element.togglePopover(true);
}
