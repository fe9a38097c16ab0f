import "./diff.css";
import { useMemo, useState } from "react";
import { t, useVendor } from "../../lib";
import { Button } from "../Button";
import { ErrorNotice, Loading } from "../Notice";
import { parse } from "./parse";

const PAGE = 1000;

/** A unified diff. */
export function Diff({ text }: { text: string }) {
  const lines = useMemo(() => parse(text), [text]);
  const [shown, setShown] = useState(PAGE);
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it.
    <section className="diff" aria-label={t("Changes")} dir="ltr" tabIndex={0}>
      {lines.slice(0, shown).map((line, index) => (
        <div key={index} className={`diff-${line.kind}`} data-line={line.number}>
          {line.text}
        </div>
      ))}
      {lines.length > shown && (
        <Button variant="ghost" small onClick={() => setShown(shown + PAGE)}>
          {t("Show more")}
        </Button>
      )}
    </section>
  );
}

export type DiffLibrary = typeof import("../../vendor/diff");

function unified(library: DiffLibrary, before: string, after: string): string {
  const patch = library.structuredPatch("", "", before, after, "", "", { context: 3, timeout: 1000 });
  if (!patch) return t("The two texts differ too much to compare.");
  const hunks = patch.hunks.flatMap((hunk) => [
    `@@ -${hunk.oldStart},${hunk.oldLines} +${hunk.newStart},${hunk.newLines} @@`,
    ...hunk.lines,
  ]);
  return hunks.join("\n") || t("No difference.");
}

/** The difference between two texts. */
export function TextDiff({ before, after }: { before: string; after: string }) {
  const { module, error } = useVendor<DiffLibrary>("diff");
  const text = useMemo(() => module && unified(module, before, after), [module, before, after]);
  return error ? <ErrorNotice error={error} /> : text ? <Diff text={text} /> : <Loading />;
}
