import { Download, FolderOpen, FolderTree, Shapes, X } from "lucide-react";
import { type ReactNode, useState } from "react";
import { closePanel, emit, t, useChatId } from "../../lib";
import { attempt, Button, CopyButton, Empty, IconButton, Layers, List, Loaded, Row, Tabs } from "../../ui";
import { CodeEditor } from "../../ui/editor";
import { FileView, kindIcon, Sandbox, TextTable, Viewer } from "../../ui/preview";
import { LoadFile } from "./LoadFile";
import { bringUp, close, showFound, type Tab, useArtifacts, useTabs } from "./store";

const ALL = "all";

/** A spreadsheet would run a cell that is a formula. An apostrophe before it keeps it text. */
const withoutFormulas = (table: string) =>
  table.replace(/"(?:[^"]|"")*"|[^,;\t\r\n]+/g, (cell) => cell.replace(/^"?(?==|[+@-].*[(|!])/s, "$&'"));

function save(name: string, code: string) {
  const text = /\.[ct]sv$/.test(name) ? withoutFormulas(code) : code;
  const href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

function Shown({ tab }: { tab: Tab }) {
  const closer = <IconButton small icon={X} label={t("Close")} onClick={() => close(tab)} />;
  if ("path" in tab) {
    const browse = () => {
      closePanel();
      emit("file.open", { path: tab.path });
    };
    const actions = (
      <>
        <IconButton small icon={FolderTree} label={t("Open in Files")} onClick={browse} />
        {closer}
      </>
    );
    return <FileView path={tab.path} actions={actions} />;
  }
  const { name, language, code } = tab;
  const preview = /^(html|svg)$/.test(language) ? (
    <Sandbox title={name} kind={language} code={code} />
  ) : (
    /^[ct]sv$/.test(language) && <TextTable text={code} />
  );
  const actions = (
    <>
      <CopyButton small text={code} />
      <IconButton small icon={Download} label={t("Download")} onClick={() => save(name, code)} />
      {closer}
    </>
  );
  const source = <CodeEditor value={code} name={language} label={name} />;
  return <Viewer title={<strong>{name}</strong>} views={{ preview, source }} actions={actions} />;
}

function Found() {
  const sessionId = useChatId();
  const query = useArtifacts(sessionId);
  const none = (
    <Empty icon={Shapes} title={t("No artifacts yet")}>
      {t("Ask Hermes for a web page, a drawing or a table. What it makes in this chat shows here, live.")}
    </Empty>
  );
  if (!sessionId || query.error?.status === 404) return none;
  return (
    <Loaded query={query}>
      {({ artifacts }) =>
        artifacts.length ? (
          <div className="artifacts-list">
            <List label={t("In this chat")}>
              {artifacts.map((found) => (
                <Row
                  key={found.id}
                  icon={kindIcon(found.kind)}
                  title={found.name}
                  subtitle={found.path ?? t("In a reply")}
                  onClick={() => attempt(() => showFound(found, sessionId))}
                />
              ))}
            </List>
          </div>
        ) : (
          none
        )
      }
    </Loaded>
  );
}

export default function Panel() {
  const { tabs, front } = useTabs();
  const [loading, setLoading] = useState(false);
  const options = [
    { value: ALL, label: t("In this chat") },
    ...tabs.map(({ id, name }) => ({ value: id, label: name })),
  ];
  const layers = tabs.map((tab): [string, ReactNode] => [tab.id, <Shown key={tab.id} tab={tab} />]);
  return (
    <>
      <div className="artifacts-tabs">
        <Tabs label={t("Artifacts")} value={front ?? ALL} options={options} onChange={bringUp} />
        <Button small variant="ghost" icon={FolderOpen} onClick={() => setLoading(true)}>
          {t("Load File")}
        </Button>
      </div>
      <Layers front={front ?? ALL} layers={[[ALL, <Found key={ALL} />], ...layers]} />
      {loading && <LoadFile onClose={() => setLoading(false)} />}
    </>
  );
}
