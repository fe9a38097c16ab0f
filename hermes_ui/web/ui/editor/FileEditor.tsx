import { Save, Undo2 } from "lucide-react";
import { useMemo } from "react";
import { t, useDebounced, useShortcut, useVendor } from "../../lib";
import { Button, IconButton } from "../Button";
import { type DiffLibrary, TextDiff } from "../diff";
import { Failure } from "../Loaded";
import { ErrorNotice, Loading, Notice, Refusal } from "../Notice";
import { Badge } from "../Status";
import { attempt, toast } from "../toast";
import { CodeEditor } from "./CodeEditor";
import { type TextFile, useUnsaved } from "./useTextFile";

/** Both sets of changes in one text, if they touch different lines. */
function mergeLines({ applyPatch, structuredPatch }: DiffLibrary, base: string, mine: string, theirs: string) {
  const patch = structuredPatch("", "", base, mine, "", "", { context: 1, timeout: 500 });
  return patch ? applyPatch(theirs, patch) : false;
}

function discard(file: TextFile, restore?: (text: string) => void): void {
  const typed = file.text ?? "";
  file.discard();
  toast(t("Your changes were discarded"), { undo: restore && (() => restore(typed)) });
}

interface ProblemProps {
  file: TextFile;
  /** What "Keep both" does, for a format that has a better way than merging lines. */
  merge?: () => unknown;
}

function Conflict({ file, merge, conflict }: ProblemProps & { conflict: NonNullable<TextFile["conflict"]> }) {
  const { base, theirs, overwrite, resolve } = conflict;
  const mine = useDebounced(file.text ?? "", 200);
  const { module } = useVendor<DiffLibrary>("diff");
  const merged = useMemo(() => module && mergeLines(module, base, mine, theirs), [module, base, mine, theirs]);

  const keepBoth = merge ?? (merged && resolve && (() => resolve(merged)));

  const actions = (
    <>
      {keepBoth && (
        <Button small variant="primary" disabled={mine !== file.text} onClick={() => attempt(keepBoth)}>
          {t("Keep both")}
        </Button>
      )}
      <Button small onClick={() => discard(file, resolve)}>
        {t("Use theirs")}
      </Button>
      <Button small variant="danger" onClick={overwrite}>
        {t("Overwrite with mine")}
      </Button>
    </>
  );
  return (
    <>
      <Notice tone="warn" title={t("This file changed while you were editing.")} actions={actions}>
        {t("Your text is not saved. Lines with - are theirs, lines with + are yours.")}
      </Notice>
      <TextDiff before={theirs} after={mine} />
    </>
  );
}

/** Save, also on Ctrl/Cmd+S, and Discard while there is something to discard. */
export function SaveButton({ file, small }: { file: TextFile; small?: boolean }) {
  useShortcut("mod+s", () => void file.save());
  return (
    <>
      {file.dirty && (
        <IconButton
          small={small}
          icon={Undo2}
          label={t("Discard changes")}
          onClick={() => discard(file, file.setText)}
        />
      )}
      <Button
        small={small}
        variant={file.dirty ? "primary" : "default"}
        icon={Save}
        busy={file.saving}
        disabled={!file.dirty}
        onClick={file.save}
      >
        {t("Save")}
      </Button>
    </>
  );
}

/** Marks a row whose file was left with unsaved text. */
export const UnsavedMark = ({ matches }: { matches: (path: string) => boolean }) =>
  useUnsaved(matches) && <Badge tone="warn">{t("Not saved")}</Badge>;

interface Props extends ProblemProps {
  name: string;
  inviting?: boolean;
  readOnly?: boolean;
}

/** The editor for a `useTextFile`, with its loading, error and conflict states. Put a SaveButton where it fits. */
export function FileEditor({ file, merge, readOnly, ...editor }: Props) {
  useVendor("editor"); // It loads while the text does.
  if (file.text === undefined)
    return file.loadError ? <Failure error={file.loadError} retry={file.reload} /> : <Loading />;
  return (
    <div className="file-editor">
      {file.saveError ? <Refusal error={file.saveError} /> : <ErrorNotice error={file.loadError} />}
      {file.conflict && <Conflict file={file} merge={merge} conflict={file.conflict} />}
      {!file.editable && (
        <Notice>{t("This file is not UTF-8, so it is read-only here: saving would damage it.")}</Notice>
      )}
      <CodeEditor {...editor} value={file.text} onChange={file.editable && !readOnly ? file.setText : undefined} />
    </div>
  );
}
