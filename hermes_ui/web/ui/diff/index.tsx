import "./diff.css";
import { useMemo, useState } from "react";
import { t, useVendor } from "../../lib";
import { Button } from "../Button";
import { ErrorNotice, Loading } from "../Notice";

const PAGE = 1000;

interface Line {
  kind: "add" | "remove" | "same" | "note";
  text: string;
  number?: number;
}

/** Outside a hunk, `---` and `+++` name a file; inside one, they are changed lines. */
function parse(diff: string): Line[] {
  let [number, old, fresh] = [0, 0, 0];
  const several = diff.split(/^\+\+\+ /m, 3).length > 2;
  return diff
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .flatMap((text): Line | [] => {
      const hunk = text.match(/^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/);
      if (hunk) [old, number, fresh] = [Number(hunk[1] ?? 1), Number(hunk[2]), Number(hunk[3] ?? 1)];
      if (old + fresh <= 0 && /^(diff |index |--- |(new|deleted) file )/.test(text)) return [];
      if (old + fresh <= 0 && text.startsWith("+++ ")) {
        return several ? { kind: "note", text: text.slice(4) } : [];
      }
      const kind = ({ "+": "add", "-": "remove", " ": "same" } as const)[text[0] ?? " "] ?? "note";
      if (kind === "remove" || kind === "same") old--;
      if (kind === "note" || kind === "remove") return { kind, text };
      fresh--;
      return { kind, text, number: number ? number++ : undefined };
    });
}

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
