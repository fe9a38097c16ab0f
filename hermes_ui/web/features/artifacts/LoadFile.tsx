import { useState } from "react";
import { t, useApi, useDebounced, useSpace, withQuery } from "../../lib";
import { Field, FormDialog, List, Row, VERBATIM } from "../../ui";
import { kindIcon } from "../../ui/preview";
import { show } from "./store";

type Found = { entries: { path: string; relative: string; kind: string }[] };

export function LoadFile({ onClose }: { onClose: () => void }) {
  const [text, setText] = useState("");
  const typed = text.trim().replace(/^"(.*)"$/, "$1");
  const fullPath = /^(~?\/|\w:\\)/.test(typed);
  const q = useDebounced(typed);
  const address = withQuery("files/find", { path: useSpace(), q, limit: 50 });
  const { data, isLoading } = useApi<Found>(fullPath ? null : address, { keepPreviousData: true });
  const files = fullPath ? [] : (data?.entries.filter(({ kind }) => kind !== "folder") ?? []);

  function open(path: string | undefined) {
    if (!path) throw new Error(t("Choose a file from the list, or give a full path."));
    show({ path });
    onClose();
  }

  const best = fullPath ? typed : q === typed && !isLoading ? files[0]?.path : undefined;
  return (
    <FormDialog title={t("Load File")} submit={t("Open")} onSubmit={() => open(best)} onClose={onClose}>
      <Field label={t("Name or full path")}>
        <input {...VERBATIM} value={text} onChange={(event) => setText(event.target.value)} />
      </Field>
      <div className="artifacts-found">
        <List>
          {files.map(({ path, relative, kind }) => (
            <Row key={path} icon={kindIcon(kind)} title={relative} onClick={() => open(path)} />
          ))}
        </List>
      </div>
    </FormDialog>
  );
}
