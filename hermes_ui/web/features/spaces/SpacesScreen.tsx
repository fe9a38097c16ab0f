import { FolderOpen, FolderTree, Pencil, Plus, X } from "lucide-react";
import { useState } from "react";
import { api, navigate, setSpace, t } from "../../lib";
import { attempt, Badge, Button, Card, List, Loaded, Menu, NameDialog, Row, Screen, toast } from "../../ui";
import { AddSpace } from "./AddSpace";
import { chooseSpace, type Space, useSpaces } from "./spaces";

async function remove({ id, name, path }: Space) {
  await api.delete(`spaces/${id}`);
  toast(t("Removed {name}. Its files are untouched.", { name }), { undo: () => api.post("spaces", { path, name }) });
}

function browse({ path }: Space) {
  setSpace(path);
  navigate("#/files");
}

export default function SpacesScreen() {
  const { query, active } = useSpaces();
  const [adding, setAdding] = useState(false);
  const [renaming, setRenaming] = useState<Space>();
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => setAdding(true)}>
      {t("Add a space")}
    </Button>
  );
  const row = (space: Space) => (
    <Row
      key={space.id}
      icon={FolderOpen}
      title={space.name}
      subtitle={space.path}
      active={space.path === active}
      onClick={space.missing ? undefined : () => attempt(() => chooseSpace(space.path))}
    >
      {space.missing && <Badge tone="warn">{t("Folder missing")}</Badge>}
      {space.path === active && <Badge tone="accent">{t("Active")}</Badge>}
      <Menu
        label={t("Actions for {name}", { name: space.name })}
        items={[
          { label: t("Browse files"), icon: FolderTree, disabled: space.missing, run: () => browse(space) },
          { label: t("Rename"), icon: Pencil, run: () => setRenaming(space) },
          { label: t("Remove"), icon: X, danger: true, run: () => remove(space) },
        ]}
      />
    </Row>
  );
  return (
    <Screen title={t("Spaces")} actions={add}>
      <Card
        title={t("Where Hermes works")}
        description={t(
          "A space is a folder. New chats, uploads, Files and the terminal start in the active one, and a chat keeps its own.",
        )}
      >
        <Loaded query={query}>{({ spaces }) => <List label={t("Spaces")}>{spaces.map(row)}</List>}</Loaded>
      </Card>
      {adding && <AddSpace onClose={() => setAdding(false)} />}
      {renaming && (
        <NameDialog
          title={t("Rename space")}
          submit={t("Rename")}
          name={renaming.name}
          maxLength={80}
          onName={(name) => api.patch(`spaces/${renaming.id}`, { name })}
          onClose={() => setRenaming(undefined)}
        />
      )}
    </Screen>
  );
}
