import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { t } from "../../lib";
import { attempt, Button, Empty, Field, FormDialog, IconButton, Meter, Notice, toast } from "../../ui";
import { ABOUT, change, type MemoryFile, sizeOf } from "./model";

export function Usage({ used, limit }: { used: number; limit: number }) {
  return (
    <div className="memory-usage" data-over={used > limit}>
      <Meter value={used} max={limit} label={t("Memory used")} />
      {t("{used} of {limit} characters", { used, limit })}
    </div>
  );
}

function EntryForm({ file, entry, onClose }: { file: MemoryFile; entry: string; onClose: () => void }) {
  const [text, setText] = useState(entry);
  return (
    <FormDialog
      title={entry ? t("Edit entry") : t("Add an entry")}
      submit={t("Save")}
      onSubmit={() => change(file, entry, text)}
      onClose={onClose}
    >
      <Field label={t("Entry")}>
        <textarea required rows={6} dir="auto" value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
      <Usage used={sizeOf([...file.entries.filter((other) => other !== entry), text])} limit={file.limit} />
      {entry && !file.entries.includes(entry) && (
        <Notice tone="warn">
          {t("Hermes has changed or removed this entry meanwhile. Saving adds yours as a new one.")}
        </Notice>
      )}
    </FormDialog>
  );
}

export function Entries({ file }: { file: MemoryFile }) {
  const [editing, edit] = useState<string>();
  async function forget(entry: string) {
    await change(file, entry, "");
    toast(t("Entry removed"), { undo: () => change(file, "", entry) });
  }
  return (
    <>
      {file.entries.length ? (
        <ul className="memory-entries" aria-label={t("Entries")}>
          {file.entries.map((entry) => (
            <li key={entry}>
              <p className="grow" dir="auto">
                {entry}
              </p>
              <IconButton icon={Pencil} label={t("Edit entry")} onClick={() => edit(entry)} />
              <IconButton icon={Trash2} label={t("Remove entry")} onClick={() => attempt(() => forget(entry))} />
            </li>
          ))}
        </ul>
      ) : (
        <Empty icon={ABOUT[file.target].icon} title={t("Nothing here yet")}>
          {t("Ask Hermes to remember something, or add an entry yourself.")}
        </Empty>
      )}
      <div className="inline">
        <Button icon={Plus} onClick={() => edit("")}>
          {t("Add an entry")}
        </Button>
      </div>
      {editing !== undefined && <EntryForm file={file} entry={editing} onClose={() => edit(undefined)} />}
    </>
  );
}
