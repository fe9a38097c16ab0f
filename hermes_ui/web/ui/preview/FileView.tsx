import { Download, File, ShieldQuestion } from "lucide-react";
import { type ReactNode, useState } from "react";
import { api, formatBytes, refresh, t, useApi, withQuery } from "../../lib";
import { Button, CopyButton, IconButton } from "../Button";
import { FileEditor, SaveButton, useTextFile } from "../editor";
import { Failure } from "../Loaded";
import { BaseContext, Markdown } from "../markdown";
import { Empty, Loading } from "../Notice";
import { Time } from "../Status";
import { useAction } from "../useAction";
import type { FileInfo } from "./kinds";
import { LargeText } from "./LargeText";
import { Pdf } from "./Pdf";
import { Sandbox } from "./Sandbox";
import { FileTable } from "./Table";
import { type Mode, Viewer } from "./Viewer";

const TEXTUAL = ["text", "markdown", "html", "svg", "csv"];
const MAX_RENDERED = 300_000;

export const contentPath = (path: string) => withQuery("files/content", { path });
export const useFileInfo = (path: string | null) => useApi<FileInfo>(path && withQuery("files/info", { path }));

function Consent({ path }: { path: string }) {
  const allow = useAction(() => api.post("files/allow", { path }).then(() => refresh("files")));
  const action = (
    <Button variant="primary" busy={allow.busy} onClick={allow.run}>
      {t("Open this file")}
    </Button>
  );
  return (
    <Empty icon={ShieldQuestion} title={t("This file is outside your spaces")} action={action}>
      <p className="mono">{path}</p>
      {t("It opens read-only. A web page can also load the files beside it.")}
    </Empty>
  );
}

function Unshown({ info }: { info: FileInfo }) {
  const action = (
    <Button icon={Download} href={api.url(contentPath(info.path))} download={info.name}>
      {t("Download")}
    </Button>
  );
  return (
    <Empty icon={File} title={t("This file has no preview")} action={info.kind !== "folder" && action}>
      {info.kind === "folder" ? t("It is a folder.") : t("Download it to open it in another program.")}
    </Empty>
  );
}

function Media({ info, url }: { info: FileInfo; url: string }) {
  const [failed, setFailed] = useState<string>();
  if (failed === url) return <Unshown info={info} />;
  const shared = { src: url, onError: () => setFailed(url) };
  const Player = info.kind === "audio" ? "audio" : "video";
  return (
    <div className="viewer-media">
      {info.kind === "image" ? (
        <img alt={info.name} {...shared} />
      ) : (
        <Player controls playsInline preload="metadata" aria-label={info.name} {...shared} />
      )}
    </div>
  );
}

function preview(info: FileInfo, text: string | undefined): ReactNode {
  const { path, name, kind } = info;
  const url = api.url(withQuery(contentPath(path), { version: info.version }));
  if (kind === "html" || kind === "svg") return <Sandbox title={name} path={path} />;
  if (kind === "csv") return <FileTable path={path} />;
  if (kind === "pdf") return <Pdf url={url} />;
  if (kind === "markdown" && info.size < MAX_RENDERED) {
    return (
      <div className="viewer-prose">
        <BaseContext.Provider value={path.slice(0, -name.length - 1)}>
          <Markdown text={text?.replace(/^---\n(.*?)\n---\n/s, "```yaml\n$1\n```\n") ?? ""} />
        </BaseContext.Provider>
      </div>
    );
  }
  if (["image", "audio", "video"].includes(kind)) return <Media info={info} url={url} />;
  return !TEXTUAL.includes(kind) && <Unshown info={info} />;
}

interface Props {
  path: string;
  /** Lets a file in a space be changed and saved. */
  editable?: boolean;
  /** Adds a view of its changes. */
  changes?: ReactNode;
  initial?: Mode;
  /** After Copy and Download. */
  actions?: ReactNode;
}

/** Any file, live: its preview, its source, Copy and Download. Give it the path as its key. */
export function FileView({ path, editable, changes, initial, actions }: Props) {
  const { data: info, error, mutate } = useFileInfo(path);
  const textual = info && TEXTUAL.includes(info.kind);
  const file = useTextFile(textual && !info.large ? contentPath(info.path) : null);

  // Unsaved text stays within reach, whatever has become of its file.
  if (!info || (error?.status && !(editable && file.dirty))) {
    const why =
      error?.code === "outside" ? (
        <Consent path={path} />
      ) : error ? (
        <Failure error={error} retry={mutate} />
      ) : (
        <Loading />
      );
    return (
      <Viewer
        key="waiting"
        title={<strong>{path.split(/[\\/]/).at(-1)}</strong>}
        views={{ preview: why }}
        actions={actions}
      />
    );
  }

  const writable = editable && info.writable && !info.large && textual;
  const source = info.large ? (
    <LargeText path={path} name={info.name} />
  ) : (
    <FileEditor file={file} name={info.name} inviting={editable} readOnly={!writable} />
  );
  const title = (
    <>
      <strong title={info.path}>{info.name}</strong>
      <small>
        {formatBytes(info.size)} · {file.dirty ? t("Not saved") : <Time time={info.modified} />}
      </small>
    </>
  );
  const buttons = (
    <>
      {writable && file.editable && <SaveButton small file={file} />}
      <CopyButton small text={file.text ?? info.path} label={file.text === undefined ? t("Copy path") : t("Copy")} />
      <IconButton small icon={Download} label={t("Download")} href={api.url(contentPath(path))} download={info.name} />
      {actions}
    </>
  );
  // A refused save is explained beside the source, so nothing may cover that.
  const refused = writable && (file.conflict || file.saveError);
  const views = refused ? { source } : { preview: preview(info, file.text), source: textual && source, changes };
  return (
    <Viewer title={title} views={views} initial={file.dirty || !info.size ? "source" : initial} actions={buttons} />
  );
}
