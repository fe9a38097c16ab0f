import { Archive, Folder, ListChecks, ListFilter, Pencil, X } from "lucide-react";
import { useEffect } from "react";
import { persisted, sourceName, t } from "../../lib";
import { Menu } from "../../ui";
import { openDialog } from "./chats";

export interface Filter {
  source: string | null;
  folder: string | null;
  archived: boolean;
}

export const useFilter = persisted<Filter>("chats.filter", { source: null, folder: null, archived: false }, "tab");

const set = (filter: Partial<Filter>) => useFilter.setState(filter);

function Chip({ label, filter }: { label: string; filter: Partial<Filter> }) {
  return (
    <button type="button" aria-pressed onClick={() => set(filter)}>
      {label}
      <X size="1em" />
    </button>
  );
}

/** The list's heading, its menu, and a chip for each folder and each filter in force. */
export function Filters({
  folders,
  sources = [],
  onSelect,
}: {
  folders?: string[];
  sources?: string[];
  onSelect: () => void;
}) {
  const { source, folder, archived } = useFilter();
  const gone = folder !== null && folders?.includes(folder) === false;
  useEffect(() => {
    if (gone) set({ folder: null });
  }, [gone]);

  const items = [
    { label: t("All sources"), section: t("Origin"), checked: source === null, run: () => set({ source: null }) },
    ...sources.map((one) => ({ label: sourceName(one), checked: one === source, run: () => set({ source: one }) })),
    {
      label: archived ? t("Hide archived") : t("Show archived"),
      icon: Archive,
      section: true,
      run: () => set({ archived: !archived }),
    },
    { label: t("Select chats"), icon: ListChecks, run: onSelect },
    folder !== null && { label: t("Rename folder"), icon: Pencil, run: () => openDialog({ kind: "folder", folder }) },
  ];
  return (
    <>
      <div className="chats-head">
        <h2 className="grow">{t("Chats")}</h2>
        <Menu small label={t("Filter chats")} icon={ListFilter} items={items} />
      </div>
      <div className="chats-chips">
        {archived && <Chip label={t("Archived")} filter={{ archived: false }} />}
        {source && <Chip label={sourceName(source)} filter={{ source: null }} />}
        {folders?.map((name) => (
          <button
            key={name}
            type="button"
            aria-pressed={name === folder}
            onClick={() => set({ folder: name === folder ? null : name })}
          >
            <Folder size="1em" />
            <span className="truncate">{name}</span>
          </button>
        ))}
      </div>
    </>
  );
}
