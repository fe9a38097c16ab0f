import { useState } from "react";
import { formatNumber, t, useApi, useDebounced, withQuery } from "../../lib";
import { CodeEditor } from "../editor";
import { Loaded } from "../Loaded";

/** A text too large to edit, a part at a time. */
export function LargeText({ path, name }: { path: string; name: string }) {
  const [page, setPage] = useState(0);
  const address = withQuery("files/window", { path, page: useDebounced(page, 80) });
  const query = useApi<{ text: string; pages: number }>(address, { keepPreviousData: true });
  return (
    <Loaded query={query}>
      {({ text, pages }) => (
        <>
          <CodeEditor value={text} name={name} />
          <div className="viewer-foot">
            {t("Too large to edit. Part {page} of {pages}", {
              page: formatNumber(page + 1),
              pages: formatNumber(pages),
            })}
            <input
              type="range"
              className="grow"
              aria-label={t("Part")}
              max={pages - 1}
              value={page}
              onChange={(event) => setPage(event.target.valueAsNumber)}
            />
          </div>
        </>
      )}
    </Loaded>
  );
}
