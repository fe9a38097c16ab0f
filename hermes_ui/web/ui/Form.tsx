import { type FormEvent, useRef } from "react";
import { t, useShortcut } from "../lib";
import { Button } from "./Button";
import { Dialog, type DialogProps } from "./Dialog";
import { Field, VERBATIM } from "./Fields";
import { Refusal } from "./Notice";
import { useAction } from "./useAction";

type Values = Record<string, string>;

/** `submit` is a form's `onSubmit`. It hands the named fields to `work`, once at a time, and `error` is what that throws. */
export function useForm(work: (values: Values) => unknown) {
  async function send(form: HTMLFormElement) {
    form.dataset.sent = ""; // Its text is no longer `useTyping`'s to guard.
    try {
      await work(Object.fromEntries(new FormData(form)) as Values);
    } catch (error) {
      delete form.dataset.sent;
      throw error;
    }
  }
  const { run, busy, error } = useAction(send, { inline: true });
  function submit(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    event.stopPropagation();
    if (!busy) void run(event.currentTarget);
  }
  return { submit, busy, error };
}

interface FormDialogProps extends DialogProps {
  /** The label of the button that submits. */
  submit: string;
  danger?: boolean;
  /** Gets the values of the named fields. The dialog closes when it succeeds, and shows what it throws. */
  onSubmit: (values: Values) => unknown;
}

/** A dialog that is a form; with only text as children, a confirmation. */
export function FormDialog({ submit, danger, onSubmit, footer, children, ...dialog }: FormDialogProps) {
  const form = useRef<HTMLFormElement>(null);
  const {
    submit: submitted,
    busy,
    error,
  } = useForm(async (values) => {
    await onSubmit(values);
    dialog.onClose();
  });
  const send = () => form.current?.requestSubmit();
  useShortcut("mod+enter", send);

  const buttons = (
    <>
      {footer}
      <Button variant="ghost" onClick={dialog.onClose}>
        {t("Cancel")}
      </Button>
      <Button variant={danger ? "danger" : "primary"} busy={busy} onClick={send}>
        {submit}
      </Button>
    </>
  );
  return (
    <Dialog firm {...dialog} footer={buttons}>
      <form ref={form} className="stack" onSubmit={submitted}>
        {children}
        <Refusal error={error} />
        <button type="submit" hidden />
      </form>
    </Dialog>
  );
}

interface NameProps extends Pick<FormDialogProps, "title" | "submit" | "onClose"> {
  name?: string;
  /** Says what an empty name does. Without it, a name is required. */
  ifEmpty?: string;
  maxLength?: number;
  /** How many characters are selected at first; by default all. */
  selected?: number;
  onName: (name: string) => unknown;
}

/** Asks for a name. */
export function NameDialog({ name = "", ifEmpty, maxLength, selected = name.length, onName, ...dialog }: NameProps) {
  return (
    <FormDialog {...dialog} onSubmit={(values) => onName(values.name ?? "")}>
      <Field label={t("Name")} hint={ifEmpty}>
        <input
          name="name"
          dir="auto"
          required={!ifEmpty}
          maxLength={maxLength}
          {...VERBATIM}
          defaultValue={name}
          onFocus={({ target }) => target.value === name && target.setSelectionRange(0, selected)}
        />
      </Field>
    </FormDialog>
  );
}
