import { type KeyboardEvent, useRef, useState } from "react";
import { isComposing, isTouch, t, useOnLeave } from "../../lib";
import { Button, ErrorNotice, toast, useAction } from "../../ui";
import { restoreDraft } from "./drafts";
import { keyOf } from "./store";

/** Whether a key press means "send". On a touch screen Return always makes a new line. */
export const sends = (event: KeyboardEvent) =>
  event.key === "Enter" &&
  !event.shiftKey &&
  !event.altKey &&
  !isComposing(event.nativeEvent) &&
  (!isTouch() || event.ctrlKey || event.metaKey);

interface Props {
  /** The chat that the message is in. */
  id: string;
  text: string;
  submit: string;
  onSave: (text: string) => Promise<unknown>;
  onClose: () => void;
}

const focusAtEnd = (field: HTMLTextAreaElement | null) => {
  field?.focus();
  field?.setSelectionRange(field.value.length, field.value.length);
};

/** Edits a message in its place. A refusal keeps the text, and leaving hands it to the chat's composer. */
export function Editor({ id, text, submit, onSave, onClose }: Props) {
  const [value, setValue] = useState(text);
  const [composer] = useState(() => keyOf(id));
  const life = useRef({ settled: false, left: false }).current;
  const changed = value !== text && value.trim();
  const handBack = () => changed && restoreDraft(composer, value, t("Your edit was not sent. Here is its text."));

  async function send() {
    life.settled = true;
    try {
      await onSave(value.trim());
    } catch (error) {
      life.settled = false;
      if (life.left) handBack();
      throw error;
    }
    onClose();
  }
  const save = useAction(send, { inline: true });

  function cancel() {
    life.settled = true;
    if (changed) toast(t("Edit discarded"), { undo: handBack });
    onClose();
  }

  useOnLeave(() => {
    life.left = true;
    if (!life.settled) handBack();
  });

  function pressed(event: KeyboardEvent) {
    if (event.key === "Escape" && !isComposing(event.nativeEvent)) cancel();
    else if (!sends(event)) return;
    else if (value.trim() && !save.busy) void save.run();
    event.preventDefault();
  }

  return (
    <div className="chat-box chat-editor">
      <div className="chat-field" data-text={value}>
        <textarea
          ref={focusAtEnd}
          rows={1}
          dir="auto"
          aria-label={t("New text")}
          value={value}
          onChange={(event) => setValue(event.target.value)}
          onKeyDown={pressed}
        />
      </div>
      <ErrorNotice error={save.error} />
      <div className="inline">
        <Button small variant="ghost" onClick={cancel}>
          {t("Cancel")}
        </Button>
        <Button small variant="primary" busy={save.busy} disabled={!value.trim()} onClick={() => save.run()}>
          {submit}
        </Button>
      </div>
    </div>
  );
}
