import { Folder, Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { api, navigate, t, useApi, withQuery } from "../../lib";
import { attempt, Button, Dialog, Empty, FormDialog, List, Loaded, NameDialog, Row, Time } from "../../ui";
import { ask, move, restore, useAsking } from "./actions";
import { type Entry, fileHref, parentOf } from "./address";
import { Crumbs } from "./Crumbs";
import type { Listing } from "./Tree";

const onClose = () => ask({ to: null });

function Moving({ entry }: { entry: Entry }) {
  const [folder, setFolder] = useState(parentOf(entry.path));
  const query = useApi<Listing>(withQuery("files", { path: folder }), { keepPreviousData: true });
  return (
    <FormDialog
      title={t("Move {name}", { name: entry.name })}
      submit={t("Move here")}
      onSubmit={() => move(entry.path, { folder })}
      onClose={onClose}
    >
      <Loaded query={query}>
        {({ crumbs, entries }) => (
          <>
            <Crumbs crumbs={crumbs} onPick={setFolder} />
            <div className="files-targets">
              {entries
                .filter(({ kind, path }) => kind === "folder" && path !== entry.path)
                .map(({ name, path }) => (
                  <Row key={path} as="div" icon={Folder} title={name} onClick={() => setFolder(path)} />
                ))}
            </div>
          </>
        )}
      </Loaded>
    </FormDialog>
  );
}

function Trash() {
  const query = useApi<{ items: { id: string; name: string; path: string; deleted: number }[] }>("files/trash");
  const [sure, setSure] = useState(false);
  const footer = Boolean(query.data?.items.length) && (
    <Button variant="danger" onClick={() => setSure(true)}>
      {t("Empty trash")}
    </Button>
  );
  return (
    <Dialog title={t("Trash")} footer={footer} onClose={onClose}>
      <Loaded query={query}>
        {({ items }) =>
          items.length ? (
            <List>
              {items.map(({ id, name, path, deleted }) => (
                <Row
                  key={id}
                  title={name}
                  subtitle={
                    <>
                      <Time time={deleted} /> · {parentOf(path)}
                    </>
                  }
                >
                  <Button small onClick={() => attempt(() => restore(id))}>
                    {t("Restore")}
                  </Button>
                </Row>
              ))}
            </List>
          ) : (
            <Empty icon={Trash2} title={t("The trash is empty")}>
              {t("What you delete stays here for at least 30 days.")}
            </Empty>
          )
        }
      </Loaded>
      {sure && (
        <FormDialog
          danger
          title={t("Empty trash")}
          submit={t("Delete for good")}
          onSubmit={() => api.delete("files/trash")}
          onClose={() => setSure(false)}
        >
          {t("This cannot be undone.")}
        </FormDialog>
      )}
    </Dialog>
  );
}

export function Dialogs() {
  const asking = useAsking();
  useEffect(() => onClose, []);
  if (!asking.to) return null;
  if (asking.to === "trash") return <Trash />;
  if (asking.to === "create") {
    const { kind, folder } = asking;
    const create = async (name: string) => {
      const { path } = await api.post<{ path: string }>("files", { folder, name, kind });
      if (kind === "file") navigate(fileHref(path));
    };
    return (
      <NameDialog
        title={kind === "file" ? t("New file") : t("New folder")}
        submit={t("Create")}
        onName={create}
        onClose={onClose}
      />
    );
  }
  const { entry } = asking;
  if (asking.to === "move") return <Moving entry={entry} />;
  const dot = entry.name.lastIndexOf(".");
  return (
    <NameDialog
      title={t("Rename")}
      submit={t("Rename")}
      name={entry.name}
      selected={dot > 0 ? dot : undefined}
      onName={(name) => move(entry.path, { name })}
      onClose={onClose}
    />
  );
}
