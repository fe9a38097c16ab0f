import type { Terminal } from "@xterm/xterm";
import { useState } from "react";
import { t } from "../../lib";
import { CopyButton, Field, FormDialog, Output, VERBATIM } from "../../ui";

/** What the terminal holds, with the lines that it wrapped joined again. */
function textOf({ buffer: { active } }: Terminal): string {
  let text = "";
  for (let row = 0; row < active.length; row++) {
    const wraps = active.getLine(row + 1)?.isWrapped;
    text += active.getLine(row)?.translateToString(!wraps) + (wraps ? "" : "\n");
  }
  return text.trimEnd();
}

/** A finger can neither select in xterm.js nor paste into it, and on plain HTTP a page cannot read the clipboard. */
export function CopyPaste({ term, onClose }: { term: Terminal; onClose: () => void }) {
  const [text] = useState(() => textOf(term));
  return (
    <FormDialog
      title={t("Copy and paste")}
      submit={t("Paste")}
      footer={<CopyButton text={text}>{t("Copy all")}</CopyButton>}
      onSubmit={({ pasted = "" }) => term.paste(pasted)}
      onClose={onClose}
    >
      <Output tail text={text} />
      <Field label={t("Text to paste")}>
        <textarea name="pasted" rows={2} required {...VERBATIM} />
      </Field>
    </FormDialog>
  );
}
