interface Line {
  kind: "add" | "remove" | "same" | "note";
  text: string;
  number?: number;
}

/** Outside a hunk, `---` and `+++` name a file; inside one, they are changed lines. */
export function parse(diff: string): Line[] {
  let [number, old, fresh] = [0, 0, 0];
  const names: Line[] = [];
  const lines = diff
    .replace(/\r?\n$/, "")
    .split(/\r?\n/)
    .flatMap((text): Line | [] => {
      const hunk = text.match(/^@@ -\d+(?:,(\d+))? \+(\d+)(?:,(\d+))? @@/);
      if (hunk) [old, number, fresh] = [Number(hunk[1] ?? 1), Number(hunk[2]), Number(hunk[3] ?? 1)];
      if (old + fresh <= 0 && /^(diff |index |--- |(new|deleted) file )/.test(text)) return [];
      if (old + fresh <= 0 && text.startsWith("+++ ")) {
        const name: Line = { kind: "note", text: text.slice(4) };
        names.push(name);
        return name;
      }
      const kind = ({ "+": "add", "-": "remove", " ": "same" } as const)[text[0] ?? " "] ?? "note";
      if (kind === "remove" || kind === "same") old--;
      if (kind === "note" || kind === "remove") return { kind, text };
      fresh--;
      return { kind, text, number: number ? number++ : undefined };
    });
  return names.length > 1 ? lines : lines.filter((line) => line !== names[0]);
}
