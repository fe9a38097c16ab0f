import { CircleAlert, X } from "lucide-react";
import { useEffect, useState } from "react";
import { createPortal } from "react-dom";
import { bindKeys, keyCaps, t, useLatest, useRoute } from "../lib";
import { Button, IconButton } from "./Button";
import { useModals } from "./Dialog";
import { withCode } from "./Notice";
import { attempt, dismissToast, type Toast, useToasts } from "./toast";

/** How long a toast whose time is up stays after the pointer or the focus has left it. */
const GRACE_MS = 1500;

function Item({ id, text, failed, action, chat, since }: Toast) {
  const [held, setHeld] = useState(false);
  const { screen, rest } = useRoute();
  const arrived = screen === "chat" && !!chat && rest[0] === chat;
  useEffect(() => {
    if (arrived) return dismissToast(id);
    if (held) return;
    // Every dialog that opens or closes mounts it anew, which must not start its time again.
    const left = since + (action || failed ? 10_000 : 4000) - performance.now();
    const timer = setTimeout(() => dismissToast(id), Math.max(left, GRACE_MS));
    return () => clearTimeout(timer);
  }, [id, held, action, failed, since, arrived]);

  function act() {
    dismissToast(id);
    if (action) void attempt(action.run);
  }

  const latest = useLatest(act);
  useEffect(() => (action?.keys ? bindKeys(action.keys, latest.current) : undefined), [action, latest]);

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
        <Button small title={action.keys && keyCaps(action.keys).join("+")} onClick={act}>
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
