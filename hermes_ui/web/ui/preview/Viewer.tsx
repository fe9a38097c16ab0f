import { type ReactNode, useState } from "react";
import { t } from "../../lib";
import { Segmented } from "../Fields";
import { Layers } from "../Layers";

const MODES = { preview: t("Preview"), source: t("Source"), changes: t("Changes") };
export type Mode = keyof typeof MODES;

interface Props {
  title: ReactNode;
  /** The ways to look at it; the first is shown unless `initial` names another. */
  views: Partial<Record<Mode, ReactNode>>;
  initial?: Mode;
  actions: ReactNode;
}

/** A toolbar over the views of one file or block of code. */
export function Viewer({ title, views, initial, actions }: Props) {
  const layers = Object.entries(views).filter(([, view]) => view) as [Mode, ReactNode][];
  const [chosen, choose] = useState(initial);
  const mode = chosen && views[chosen] ? chosen : (layers[0]?.[0] ?? "preview");
  const options = layers.map(([value]) => ({ value, label: MODES[value] }));
  return (
    <div className="viewer">
      <div className="viewer-bar">
        <div className="viewer-title">{title}</div>
        {options.length > 1 && <Segmented label={t("View")} value={mode} options={options} onChange={choose} />}
        <div className="viewer-actions">{actions}</div>
      </div>
      <Layers front={mode} layers={layers} />
    </div>
  );
}
