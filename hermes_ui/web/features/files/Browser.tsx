import { FolderOpen, GitBranch, SearchX } from "lucide-react";
import { useState } from "react";
import { navigate, type Query, t, useApi, useDebounced, withQuery } from "../../lib";
import { Badge, Button, Empty, Loaded, SearchBox, VirtualList } from "../../ui";
import { type Change, type Entry, filesHref } from "./address";
import { Crumbs } from "./Crumbs";
import { EntryRow } from "./EntryRow";
import { type Listing, Tree } from "./Tree";
import { Uploads } from "./Uploads";

export interface Git {
  branch: string | null;
  changes: Change[];
  more: boolean;
}

function Flat({ entries, more, changes }: { entries: Entry[]; more: boolean; changes: Change[] }) {
  return (
    <>
      <VirtualList items={entries} itemKey={(entry) => entry.path} rowHeight={34}>
        {(entry) => <EntryRow entry={entry} changes={changes} />}
      </VirtualList>
      {more && <small className="muted">{t("There are more than these. Look in a smaller folder.")}</small>}
    </>
  );
}

function Found({ path, q, changes }: { path: string; q: string; changes: Change[] }) {
  const address = withQuery("files/find", { path, q: useDebounced(q), limit: 300 });
  return (
    <Loaded query={useApi<{ entries: Entry[]; more: boolean }>(address, { keepPreviousData: true })}>
      {(found) =>
        found.entries.length || found.more ? (
          <Flat {...found} changes={changes} />
        ) : (
          <Empty icon={SearchX} title={t("No name matches")}>
            {t("Hidden folders and installed packages are not searched.")}
          </Empty>
        )
      }
    </Loaded>
  );
}

interface Props {
  listing: Query<Listing>;
  git: Git | undefined;
  onlyChanged: boolean;
  setOnlyChanged: (only: boolean) => void;
}

/** The left column: the way to a folder, and what is in it. */
export function Browser({ listing, git, onlyChanged, setOnlyChanged }: Props) {
  const [q, setQ] = useState("");
  const changes = git?.changes ?? [];

  function contents(top: Listing) {
    if (q.trim()) return <Found path={top.path} q={q} changes={changes} />;
    if (onlyChanged && git?.changes.length) {
      const entries = changes.map((change) => ({ ...change, kind: "file", name: change.path.replace(/.*[\\/]/, "") }));
      return <Flat entries={entries} more={git.more} changes={changes} />;
    }
    if (top.entries.length) return <Tree top={top} changes={changes} />;
    return (
      <Empty icon={FolderOpen} title={t("This folder is empty")}>
        {t("Upload a file, create one, or ask Hermes to make something.")}
      </Empty>
    );
  }

  return (
    <div className="files-browser" data-folder={listing.data?.path}>
      <SearchBox label={t("Find by name")} value={q} onChange={setQ} />
      <div className="files-place">
        <Crumbs crumbs={listing.data?.crumbs ?? []} onPick={(folder) => navigate(filesHref({ folder }))} />
        {git?.branch && (
          <Button
            small
            variant="ghost"
            icon={GitBranch}
            title={t("Show only the changed files")}
            aria-pressed={onlyChanged && changes.length > 0}
            onClick={() => setOnlyChanged(!onlyChanged)}
          >
            {git.branch} {changes.length > 0 && <Badge tone="warn">{changes.length}</Badge>}
          </Button>
        )}
      </div>
      <Loaded query={listing}>{contents}</Loaded>
      <Uploads />
    </div>
  );
}
