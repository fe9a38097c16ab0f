import { Folder } from "lucide-react";
import { useState } from "react";
import { api, t, useApi } from "../../lib";
import { Button, Field, FormDialog, NameDialog } from "../../ui";
import { type ChatPage, change, closeDialog, type OpenDialog, rename } from "./chats";
import { Export } from "./Export";
import { useFilter } from "./Filters";
import Palette from "./Palette";
import { Shortcuts } from "./Shortcuts";

function Move({ ids, folder }: { ids: string[]; folder: string | null }) {
  const [name, setName] = useState(folder ?? "");
  const folders = useApi<ChatPage>("sessions?limit=1").data?.folders ?? [];
  return (
    <FormDialog
      title={t("Move to folder")}
      submit={t("Move")}
      onClose={closeDialog}
      onSubmit={() => change(ids, { folder: name })}
    >
      <Field label={t("Folder")} hint={t("A new name makes a folder. Leave it empty for no folder.")}>
        <input maxLength={100} value={name} onChange={(event) => setName(event.target.value)} />
      </Field>
      <div className="inline" hidden={!folders.length}>
        {folders.map((one) => (
          <Button key={one} small icon={Folder} aria-pressed={one === name} onClick={() => setName(one)}>
            {one}
          </Button>
        ))}
      </div>
    </FormDialog>
  );
}

export default function Dialogs({ open }: { open: OpenDialog }) {
  const naming = { submit: t("Save"), maxLength: 100, onClose: closeDialog };
  switch (open.kind) {
    case "palette":
      return <Palette />;
    case "shortcuts":
      return <Shortcuts />;
    case "move":
      return <Move {...open} />;
    case "export":
      return <Export id={open.id} />;
    case "rename": {
      const hint = t("Leave it empty to use the chat's first words.");
      return (
        <NameDialog
          title={t("Rename chat")}
          {...naming}
          name={open.chat.title}
          ifEmpty={hint}
          onName={(name) => rename(open.chat.id, name)}
        />
      );
    }
    case "folder": {
      const save = async (name: string) => {
        await api.patch("folders", { folder: open.folder, name });
        useFilter.setState({ folder: null });
      };
      const hint = t("Leave it empty to remove the folder and keep its chats.");
      return <NameDialog title={t("Rename folder")} {...naming} name={open.folder} ifEmpty={hint} onName={save} />;
    }
  }
}
