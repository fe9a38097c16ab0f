import { ChevronRight } from "lucide-react";
import { Fragment } from "react";
import { t } from "../../lib";
import type { Crumb } from "../../ui/preview";

export function Crumbs({ crumbs, onPick }: { crumbs: Crumb[]; onPick: (path: string) => void }) {
  return (
    <nav className="files-crumbs" aria-label={t("Path")}>
      {crumbs.map(({ name, path }, index) => (
        <Fragment key={path}>
          {index > 0 && <ChevronRight size="1em" />}
          <button type="button" className="truncate" data-folder={path} onClick={() => onPick(path)}>
            {name}
          </button>
        </Fragment>
      ))}
    </nav>
  );
}
