import { useEffect, useLayoutEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { useLatest, useVendor } from "../../lib";
import { ErrorNotice } from "../Notice";

type Library = typeof import("../../vendor/editor");

/** As much as fills a screen while CodeMirror loads. */
const GLIMPSE = 4000;

interface Props {
  value: string;
  /** Without it the text is read-only. */
  onChange?: (text: string) => void;
  /** A file name, an extension or a language: it chooses the highlighting. */
  name: string;
  /** The accessible name of the textbox; the default is `name`. */
  label?: string;
  /** Takes the focus if it opens with no text. */
  inviting?: boolean;
}

/** CodeMirror. It fills a flex column, and elsewhere grows with its text. */
export function CodeEditor({ value, onChange, name, label = name, inviting }: Props) {
  const { module, error } = useVendor<Library>("editor");
  const parent = useRef<HTMLDivElement>(null);
  const [editor, setEditor] = useState<ReturnType<Library["createEditor"]>>();
  const latest = useLatest({ value, onChange });
  const readOnly = !onChange;

  useEffect(() => {
    if (!module || !parent.current) return;
    const changed = (text: string) => queueMicrotask(() => flushSync(() => latest.current.onChange?.(text)));
    const options = { text: latest.current.value, name, label, onChange: changed };
    const made = module.createEditor(parent.current, options);
    setEditor(made);
    if (inviting && !options.text) parent.current.querySelector<HTMLElement>("[role=textbox]")?.focus();
    return made.destroy;
  }, [module, name, label, inviting, latest]);
  // Before the next key can arrive, or that key would be undone by the older value.
  useLayoutEffect(() => editor?.setText(value), [editor, value]);
  useEffect(() => editor?.setReadOnly(readOnly), [editor, readOnly]);

  return (
    <div ref={parent} className="editor" dir="ltr">
      <ErrorNotice error={error} />
      {!module && <pre>{value.slice(0, GLIMPSE)}</pre>}
    </div>
  );
}
