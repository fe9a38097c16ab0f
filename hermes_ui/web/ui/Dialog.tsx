import { X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { createPortal } from "react-dom";
import { create } from "zustand";
import { t, useBackCloses } from "../lib";
import { IconButton } from "./Button";
import { cx } from "./classes";
import { useTyping } from "./useTyping";

/** The open modals, the topmost last. */
export const useModals = create<HTMLElement[]>(() => []);

interface ModalProps {
  title: string;
  onClose: () => void;
  /** So that a slip loses no text, a click outside does not close it, and `useTyping` guards its fields. */
  firm?: boolean;
  className?: string;
  children?: ReactNode;
}

/** A bare native modal, open for as long as it is mounted. Esc, a click outside and a phone's Back close it. */
export function Modal({ title, onClose, firm, className, children }: ModalProps) {
  const ref = useRef<HTMLDialogElement>(null);
  const pressedOutside = useRef(false);
  const typing = useTyping();
  useBackCloses(onClose);
  useLayoutEffect(() => {
    const dialog = ref.current;
    if (!dialog) return;
    // React focuses an `autoFocus` field before the dialog is open, which does nothing.
    const field = dialog.querySelector<HTMLElement>(".dialog-body :is(input, textarea):enabled:not([readonly])");
    dialog.showModal();
    (field ?? dialog).focus();
    useModals.setState((open) => [...open, dialog], true);
    return () => {
      dialog.close();
      useModals.setState((open) => open.filter((other) => other !== dialog), true);
    };
  }, []);
  return createPortal(
    // biome-ignore lint/a11y/useKeyWithClickEvents: Esc is the key for a click outside.
    <dialog
      ref={ref}
      tabIndex={-1}
      className={className}
      aria-label={title}
      onClose={(event) => event.target === ref.current && !ref.current.open && onClose()}
      onInput={firm ? typing.onInput : undefined}
      onCancel={(event) =>
        event.target === ref.current && event.cancelable && typing.resistsEscape() && event.preventDefault()
      }
      onPointerDown={(event) => {
        pressedOutside.current = event.target === ref.current;
      }}
      onClick={(event) => !firm && pressedOutside.current && event.target === ref.current && onClose()}
    >
      {children}
    </dialog>,
    document.body,
  );
}

export interface DialogProps extends ModalProps {
  wide?: boolean;
  /** The buttons at the bottom. */
  footer?: ReactNode;
}

/** Render it to open it: `{open && <Dialog ... />}`. On a phone it is a sheet. */
export function Dialog({ wide, footer, className, children, ...modal }: DialogProps) {
  return (
    <Modal {...modal} className={cx("dialog", wide && "dialog-wide", className)}>
      <div className="dialog-head">
        <h2 className="grow truncate">{modal.title}</h2>
        <IconButton icon={X} label={t("Close")} onClick={modal.onClose} />
      </div>
      <div className="dialog-body">{children}</div>
      {footer && <div className="dialog-foot">{footer}</div>}
    </Modal>
  );
}
