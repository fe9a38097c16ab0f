import { type UIEvent, useEffect, useState } from "react";
import { api, formatNumber, plural, t, useApi, withQuery } from "../../lib";
import { Button } from "../Button";
import { Loaded } from "../Loaded";
import { Empty, ErrorNotice, Loading, Notice } from "../Notice";

/** The most that is drawn at first. It doubles whenever the reader nears its end. */
const ROWS = 50;
const CELLS = 3000;

interface Data {
  notes: string[];
  columns: string[];
  numeric: boolean[];
  rows: string[][];
  more: boolean;
  damaged: boolean;
}

function Table({ notes, columns, numeric, rows, more, damaged }: Data) {
  const [steps, setSteps] = useState(1);
  if (!columns.length) return <Empty title={t("This table is empty")} />;
  const shown = steps * Math.min(ROWS, Math.ceil(CELLS / columns.length));
  function scrolled({ currentTarget: { scrollTop, scrollHeight, clientHeight } }: UIEvent) {
    if (rows.length > shown && scrollTop > 0 && scrollTop + 2 * clientHeight > scrollHeight) setSteps(steps * 2);
  }
  const cells = (Cell: "th" | "td", row: string[]) =>
    row.map((text, index) => (
      <Cell key={index} className={numeric[index] ? "number" : undefined} dir="auto">
        {text}
      </Cell>
    ));
  return (
    <>
      {damaged && (
        <Notice tone="warn">{t("Some characters are not UTF-8. Save the file as “CSV UTF-8” to see them.")}</Notice>
      )}
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it. */}
      <div className="viewer-table" tabIndex={0} onScroll={scrolled}>
        <table className="table">
          {notes.length > 0 && <caption>{notes.join("\n")}</caption>}
          <thead>
            <tr>{cells("th", columns)}</tr>
          </thead>
          <tbody>
            {rows.slice(0, shown).map((row, index) => (
              <tr key={index}>{cells("td", row)}</tr>
            ))}
          </tbody>
        </table>
      </div>
      <div className="viewer-foot">
        {more
          ? t("Only the start is shown: {rows} rows.", { rows: formatNumber(rows.length) })
          : plural(rows.length, "{n} row", "{n} rows")}
        {rows.length > shown && (
          <Button small onClick={() => setSteps(steps * 2)}>
            {t("Show more")}
          </Button>
        )}
      </div>
    </>
  );
}

export function FileTable({ path }: { path: string }) {
  return <Loaded query={useApi<Data>(withQuery("files/table", { path }))}>{(data) => <Table {...data} />}</Loaded>;
}

export function TextTable({ text }: { text: string }) {
  const [data, setData] = useState<Data>();
  const [error, setError] = useState<unknown>();
  useEffect(() => void api.upload<Data>("files/table", new Blob([text])).then(setData, setError), [text]);
  return data ? <Table {...data} /> : error ? <ErrorNotice error={error} /> : <Loading />;
}
