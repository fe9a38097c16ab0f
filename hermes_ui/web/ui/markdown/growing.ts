// Reads a text that grows at its end, at a cost that follows its last block.
import type { Links, Token } from "marked";
import { syntax } from "./parser";

export interface Parsed {
  blocks: Token[];
  /** The targets of reference links. The same object for as long as they stay the same. */
  links: Links;
  /** The start of the text that nothing appended can change, and the number of blocks in it. */
  settled: string;
  settledBlocks: number;
}

export const NOTHING: Parsed = { blocks: [], links: Object.create(null), settled: "", settledBlocks: 0 };

/** Enough of a line to tell whether it continues a list: the longest marker has ten characters. */
const TELLING = 12;

/** A last line of nothing but marks may yet become a list, a rule, a table's ruler or the end of a fence. */
const withoutLooseMarks = (text: string) => {
  const end = text.lastIndexOf("\n") + 1;
  return /^(?:[-\s=*#`~|:>+_$]*|\s*\d+\.|\s*[-*] \[.?\]? ?)$/.test(text.slice(end)) ? text.slice(0, end) : text;
};

/** The blocks of `source`. Those that are the same as in `previous` keep their identity. */
export function parse(source: string, streaming: boolean, previous: Parsed): Parsed {
  const clean = source.replace(/^\ufeff/, "").replace(/\r\n?/g, "\n");
  const text = streaming ? withoutLooseMarks(clean) : clean;
  let { settled, settledBlocks } = text.startsWith(previous.settled) ? previous : NOTHING;
  const blocks = previous.blocks.slice(0, settledBlocks);
  let position = settled.length;
  for (const token of syntax().lexBlocks(text.slice(position))) {
    if (!text.startsWith(token.raw, position)) position = Number.NaN;
    if (token.type !== "space") {
      if (position + TELLING < text.length && position > 1 && text.startsWith("\n\n", position - 2)) {
        settled = text.slice(0, position);
        settledBlocks = blocks.length;
      }
      const old = previous.blocks[blocks.length];
      blocks.push(old?.raw === token.raw && old.type === token.type ? old : token);
    }
    position += token.raw.length;
  }
  const links: Links = Object.create(null);
  for (const block of blocks) if (block.type === "def") links[block.tag] ??= { href: block.href, title: block.title };
  const same = JSON.stringify(links) === JSON.stringify(previous.links);
  return { blocks, links: same ? previous.links : links, settled, settledBlocks };
}

/** The end of a reply in progress as it will look once its open marks close, so that the marks never show. */
export function mend(text: string): string {
  const prose = text.replace(/\\.|(`+)[^`][\s\S]*?(?<!`)\1(?!`)/g, (span) => "x".repeat(span.length));
  const ticks = /`+/.exec(prose);
  // A table's heading, a media tag and an image mean nothing until they are whole.
  const early = prose.slice(0, ticks?.index).search(/(?:^|\n)\|.*$|MEDIA:.*$|!\[[^\]]*(?:\](?:\([^)]*)?)?$/);
  if (early >= 0) return mend(text.slice(0, early));
  const link = ticks ? null : /\[([^[\]]*)\]\([^)]*$/.exec(prose);
  if (link) return mend(text.slice(0, link.index) + text.substr(link.index + 1, link[1]?.length));
  const kept = text.slice(0, prose.search(ticks ? /(?<![\s`])[\s`]*$|$/ : /(?<![\s*~])[\s*~]*$|$/));
  const inCode = ticks && kept.length > ticks.index;
  const open: string[] = [];
  for (const { 0: mark, index } of prose.slice(0, inCode ? ticks.index : kept.length).matchAll(/\*\*|\*|~~/g)) {
    const [before = " ", after = " "] = [prose[index - 1], prose[index + mark.length]];
    if (open.at(-1) === mark && /\S/.test(before)) open.pop();
    else if (!/\w/.test(before) && /[^\s./]/.test(after)) open.push(mark);
  }
  return kept + (inCode ? ticks[0] : "") + open.reverse().join("");
}
