import { ChevronRight, Link2, Lock } from "lucide-react";
import type { CSSProperties } from "react";
import { formatBytes, t, useRoute } from "../../lib";
import { cx, Menu, type Tone } from "../../ui";
import { UnsavedMark } from "../../ui/editor";
import { kindIcon } from "../../ui/preview";
import { draftFile, entryItems } from "./actions";
import { type Change, type Entry, fileHref, filesHref, isUnder, parentOf } from "./address";
import { DRAGGED } from "./drop";

const MARKS: Record<Change["state"], [letter: string, Tone, label: string]> = {
  new: ["N", "ok", t("New")],
  modified: ["M", "warn", t("Modified")],
  deleted: ["D", "danger", t("Deleted")],
  conflict: ["!", "danger", t("In conflict")],
};

const CLOSED = {
  credentials: t("Closed: it may hold credentials"),
  outside: t("Closed: it leads outside every space"),
};

interface Props {
  entry: Entry;
  changes: Change[];
  depth?: number;
  /** With `onToggle`, a folder opens in place. */
  expanded?: boolean;
  onToggle?: () => void;
}

export function EntryRow({ entry, changes, depth = 0, expanded, onToggle }: Props) {
  const { name, path, kind, closed, relative } = entry;
  const file = useRoute().query.get("file");
  const folder = kind === "folder";
  const change = changes.find((one) => isUnder(one.path, path));
  const [letter, tone, label] = change ? MARKS[folder ? "modified" : change.state] : [];
  const Icon = closed ? Lock : entry.link ? Link2 : kindIcon(kind);
  return (
    <div
      className={cx("files-row row row-link", path === file && "row-active")}
      style={{ "--depth": depth } as CSSProperties}
      data-folder={folder ? path : depth ? parentOf(path) : undefined}
    >
      {folder && onToggle && (
        <button
          type="button"
          className="files-twist"
          aria-label={t("Contents of {name}", { name })}
          aria-expanded={expanded}
          onClick={onToggle}
        >
          <ChevronRight size="1em" />
        </button>
      )}
      <a
        className={cx("row-main", closed && "muted")}
        href={closed ? undefined : folder ? filesHref({ folder: path }) : fileHref(path)}
        title={closed ? CLOSED[closed] : (relative ?? name)}
        aria-current={path === file || undefined}
        onDragStart={(event) => event.dataTransfer.setData(DRAGGED, path)}
      >
        <Icon size="1.15em" data-kind={kind} />
        <span className="truncate">
          {name} {relative && relative !== name && <small className="muted">{parentOf(relative)}</small>}
        </span>
      </a>
      {!expanded && <UnsavedMark matches={(address) => isUnder(draftFile(address) || "", path)} />}
      {change && (
        <span className="files-mark" data-tone={tone} role="img" aria-label={label} title={label}>
          {folder ? "•" : letter}
        </span>
      )}
      {entry.size !== undefined && <small className="muted">{formatBytes(entry.size)}</small>}
      {closed !== "credentials" && (folder || change?.state !== "deleted") && (
        <Menu small label={t("Actions for {name}", { name })} items={entryItems(entry)} />
      )}
    </div>
  );
}
