import { FilePlus, FileText, FolderPlus, Plus, Trash2, Upload } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { navigate, t, useApi, useCramped, useLatest, useRoute, useSpace, withQuery } from "../../lib";
import { Button, Empty, Loaded, Menu, Notice, Screen, Split } from "../../ui";
import { Diff } from "../../ui/diff";
import { type Crumb, FileView, useFileInfo, Viewer } from "../../ui/preview";
import { ask, entryItems, zipItem } from "./actions";
import { type Change, fileHref, filesHref, isUnder, parentOf } from "./address";
import { Browser, type Git } from "./Browser";
import { Dialogs } from "./Dialogs";
import { dropProps } from "./drop";
import { type Listing, unfold } from "./Tree";
import { upload } from "./Uploads";
import "./files.css";

function Changes({ path }: { path: string }) {
  return (
    <Loaded query={useApi<{ diff: string; more: boolean }>(withQuery("files/diff", { path }))}>
      {({ diff, more }) => (
        <>
          {more && <Notice>{t("Only the start of this difference is shown.")}</Notice>}
          <Diff text={diff || t("No difference.")} />
        </>
      )}
    </Loaded>
  );
}

interface OpenProps {
  path: string;
  change: Change | undefined;
  onlyChanged: boolean;
  /** The way to the top of the tree. */
  top: Crumb[] | undefined;
}

function OpenFile({ path, change, onlyChanged, top }: OpenProps) {
  const deleted = change?.state === "deleted";
  const { data: info } = useFileInfo(deleted ? null : path);
  const reveal = useLatest(() => {
    if (!info) return;
    if (info.kind === "folder") return navigate(filesHref({ folder: info.path }), { replace: true });
    unfold(info.crumbs);
    // A link from a chat can lead to a file in another space.
    const space = info.crumbs[0]?.path;
    if (space && top?.[0] && top[0].path !== space && !isUnder(path, top[0].path)) {
      navigate(filesHref({ folder: space, file: path }), { replace: true });
    }
  });
  const known = Boolean(info && top);
  useEffect(() => void (known && reveal.current()), [known, reveal]);

  const changes = change && <Changes path={path} />;
  if (deleted) return <Viewer title={<strong>{change.relative}</strong>} views={{ changes }} actions={null} />;
  const menu = info && info.crumbs.length > 0 && (
    <Menu
      small
      label={t("File actions")}
      items={entryItems({ ...info, path, name: path.slice(parentOf(path).length).replace(/^[\\/]/, "") })}
    />
  );
  return (
    <FileView path={path} editable changes={changes} initial={onlyChanged ? "changes" : undefined} actions={menu} />
  );
}

export default function FilesScreen() {
  const { query } = useRoute();
  const [space, cramped] = [useSpace(), useCramped()];
  const [path, file] = [query.get("folder") ?? space, query.get("file")];
  const listing = useApi<Listing>(withQuery("files", { path }));
  const { data: git } = useApi<Git>(withQuery("files/git", { path }));
  const [onlyChanged, setOnlyChanged] = useState(false);
  const picker = useRef<HTMLInputElement>(null);
  const folder = listing.error ? undefined : listing.data?.path;

  const shownSpace = useRef(space);
  useEffect(() => {
    if (shownSpace.current !== space) navigate(filesHref({}));
    shownSpace.current = space;
  }, [space]);

  const actions = folder && !(cramped && file) && (
    <>
      <Menu
        label={t("New")}
        text={t("New")}
        icon={Plus}
        variant="default"
        items={[
          { label: t("New file"), icon: FilePlus, run: () => ask({ to: "create", kind: "file", folder }) },
          { label: t("New folder"), icon: FolderPlus, run: () => ask({ to: "create", kind: "folder", folder }) },
        ]}
      />
      <Button icon={Upload} onClick={() => picker.current?.click()}>
        {t("Upload")}
      </Button>
      <Menu
        label={t("Folder actions")}
        items={[zipItem(folder), { label: t("Trash"), icon: Trash2, run: () => ask({ to: "trash" }) }]}
      />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void upload([...(target.files ?? [])].map((file) => ({ file, folder })));
          target.value = "";
        }}
      />
    </>
  );
  const browser = (
    <Browser key={path} listing={listing} git={git} onlyChanged={onlyChanged} setOnlyChanged={setOnlyChanged} />
  );
  return (
    <Screen title={t("Files")} layout="fill" actions={actions}>
      <div className="files" {...dropProps(folder)}>
        <Split fill list={browser} open={Boolean(file)} back={fileHref(null)}>
          {file ? (
            <OpenFile
              key={file}
              top={listing.data?.crumbs}
              path={file}
              change={git?.changes.find((change) => change.path === file)}
              onlyChanged={onlyChanged}
            />
          ) : (
            <Empty icon={FileText} title={t("Choose a file")}>
              {t("Read it, edit it or see what changed. Drop files or folders here to upload them.")}
            </Empty>
          )}
        </Split>
      </div>
      <Dialogs />
    </Screen>
  );
}
