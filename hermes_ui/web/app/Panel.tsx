import { X } from "lucide-react";
import { closePanel, contributions, openPanel, type PanelEntry, t, useColumns, useNarrow, usePanel } from "../lib";
import { Boundary, IconButton, Layers, Modal, Tabs } from "../ui";
import { Resizer } from "./Resizer";

function Contents({ front }: { front: PanelEntry }) {
  const tabs = contributions("panels").filter((tab) => !tab.transient || tab === front);

  const options = tabs.map(({ id, title, icon }) => ({ value: id, label: title, icon }));
  return (
    <>
      <div className="panel-head">
        <Tabs label={t("Side panel")} value={front.id} options={options} onChange={openPanel} />
        <IconButton icon={X} label={t("Close panel")} onClick={closePanel} />
      </div>
      <Layers
        className="panel-body"
        front={front.id}
        layers={tabs.map((tab) => [
          tab.id,
          <Boundary key={tab.id}>
            <tab.component />
          </Boundary>,
          { role: "tabpanel", "aria-label": tab.title },
        ])}
      />
    </>
  );
}

/** The right column, or on a tablet or phone a sheet. */
export function Panel() {
  const id = usePanel();
  const narrow = useNarrow();
  const front = contributions("panels").find((tab) => tab.id === id);
  const column = front?.wide ? "widePanelWidth" : "panelWidth";
  const width = useColumns((state) => state[column]);
  if (!front) return null;
  if (narrow) {
    return (
      <Modal title={t("Side panel")} className="sheet" onClose={closePanel}>
        <Contents front={front} />
      </Modal>
    );
  }
  return (
    <aside className="panel glass" aria-label={t("Side panel")} style={{ width }}>
      <Contents front={front} />
      <Resizer label={t("Side panel width")} column={column} edge="left" min={300} max={1200} />
    </aside>
  );
}
