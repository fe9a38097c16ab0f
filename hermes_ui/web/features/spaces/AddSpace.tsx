import { ArrowUp, Folder } from "lucide-react";
import { useState } from "react";
import { api, named, t, useApi, useDebounced, withQuery } from "../../lib";
import { Button, Field, FormDialog, Row, VERBATIM, VirtualList } from "../../ui";
import { chooseSpace, type Space } from "./spaces";

type Place = { name: string; path: string };

interface Listing {
  path: string;
  parent: string | null;
  folders: Place[];
  more: boolean;
  places: Place[];
}

/** Browse to a folder, or type its path. */
export function AddSpace({ onClose }: { onClose: () => void }) {
  const [path, setPath] = useState<string>();
  const address = withQuery("spaces/folders", { path: useDebounced(path, 80) });
  const { data, error } = useApi<Listing>(address, { keepPreviousData: true });
  const rows = [
    ...(data?.parent ? [{ name: t("Up"), path: data.parent, icon: ArrowUp }] : []),
    ...(data?.folders ?? []).map((folder) => ({ ...folder, icon: Folder })),
  ];
  const add = async (values: object) => chooseSpace((await api.post<Space>("spaces", values)).path);
  const hint =
    error?.message ??
    (data?.more
      ? t("Not every folder is listed. Type the path of another.")
      : t("A folder on the machine that runs Hermes."));
  return (
    <FormDialog title={t("Add a space")} submit={t("Add space")} onSubmit={add} onClose={onClose}>
      <Field label={t("Folder")} hint={hint}>
        <input
          name="path"
          className="mono"
          required
          {...VERBATIM}
          value={path ?? ""}
          placeholder={data?.path}
          onChange={(event) => setPath(event.target.value)}
        />
      </Field>
      <div className="inline">
        {data?.places.map((place) => (
          <Button key={place.name} small aria-pressed={place.path === path} onClick={() => setPath(place.path)}>
            {named(place.name)}
          </Button>
        ))}
      </div>
      <VirtualList key={data?.path} className="spaces-folders" items={rows} itemKey={(row) => row.path} rowHeight={35}>
        {(row) => <Row as="div" icon={row.icon} title={row.name} onClick={() => setPath(row.path)} />}
      </VirtualList>
      <Field label={t("Name")}>
        <input
          name="name"
          maxLength={80}
          placeholder={path?.split(/[\\/]/).findLast(Boolean) ?? t("The folder's name")}
        />
      </Field>
    </FormDialog>
  );
}
