import { Entries, Usage } from "./Entries";
import { History } from "./History";
import { ABOUT, change, type MemoryFile, sizeOf } from "./model";
import "./memory.css";
import { useState } from "react";
import { href, navigate, t, useApi, useRoute } from "../../lib";
import { Badge, Card, ErrorNotice, Loaded, Notice, Screen, Segmented, Tabs } from "../../ui";
import { FileEditor, SaveButton, useTextFile } from "../../ui/editor";

const VIEWS = [
  { value: "entries", label: t("Entries") },
  { value: "text", label: t("Text") },
];

function Content({ file }: { file: MemoryFile }) {
  const text = useTextFile(`memory/${file.target}`);
  const [view, setView] = useState(text.dirty ? "text" : "entries");
  const typed = view === "text" && text.dirty ? text.text : undefined;
  async function merge() {
    await change(file, text.conflict?.base ?? "", typed ?? "");
    text.discard();
  }
  return (
    <Card
      title={file.name}
      description={ABOUT[file.target].about}
      actions={<Segmented label={t("View")} value={view} options={VIEWS} onChange={setView} />}
    >
      <Usage used={typed === undefined ? file.used : sizeOf(typed.split(/^\s*§\s*$/m))} limit={file.limit} />
      {!file.enabled && (
        <Notice tone="warn">{t("This memory is switched off in config.yaml, so Hermes does not read it.")}</Notice>
      )}
      {file.problem ? (
        <ErrorNotice error={file.problem} />
      ) : view === "entries" ? (
        <Entries file={file} />
      ) : (
        <>
          <FileEditor file={text} name={file.name} merge={merge} />
          <div className="inline">
            <span className="grow muted small">{t("A line with only § parts two entries.")}</span>
            <SaveButton file={text} />
          </div>
        </>
      )}
    </Card>
  );
}

export default function Memory() {
  const query = useApi<{ files: MemoryFile[] }>("memory");
  const target = useRoute().rest[0] === "user" ? "user" : "memory";
  return (
    <Screen title={t("Memory")} className="memory">
      <Loaded query={query}>
        {({ files }) => (
          <>
            <Tabs
              label={t("Memory")}
              value={target}
              options={files.map((file) => ({
                value: file.target,
                ...ABOUT[file.target],
                extra: <Badge>{file.entries.length}</Badge>,
              }))}
              onChange={(value) => navigate(href("memory", value), { replace: true })}
            />
            {files.map((file) => file.target === target && <Content key={target} file={file} />)}
            <History target={target} />
          </>
        )}
      </Loaded>
    </Screen>
  );
}
