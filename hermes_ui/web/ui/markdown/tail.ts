// Most of a reply arrives as plain words, which lengthen its last line or start a paragraph. Writing those straight
// into the page costs a fraction of a render.
import type { Token } from "marked";
import { mend } from "./growing";

/** Text that holds no mark and starts none. A dot with no space after it may be part of an address. */
const PLAIN = /^(?:[\p{L}\p{M}\p{N} ,'’"“”?!%—–，。、？！：；]|\.(?= |$)|(?<!MEDIA):(?= ))+$/u;
/** So much plain text before the new words shows that they start no block. */
const CONTEXT = 8;
/** After so many paragraphs a render is due, which groups them. */
const MAX_PARAGRAPHS = 8;
/** Stands for a block that React leaves out. */
const GAP: Token = { type: "space", raw: "" };

const isParagraph = (text: string) => /^\p{L}/u.test(text) && PLAIN.test(text);

/** The words that a text has gained between its renders. */
export class Tail {
  private rendered?: { node: Text; length: number };
  private source = "";
  /** The paragraphs that were written here, by their place among the text's blocks. */
  private paragraphs = new Map<number, Element>();
  /** How many blocks the last render had, and how many the page has. */
  private renderedBlocks = 0;
  private blocks = 0;

  /** Shows `source`, which continues the text under `root`, if that takes only plain words. */
  extend(root: Node, source: string): boolean {
    const from = this.source.trimEnd().length - CONTEXT;
    if (from < 0 || !source.startsWith(this.source)) return false;
    const [ending = "", ...paragraphs] = source
      .slice(from)
      .replace(/[ \n]+$/, "")
      .split(/\n\n+/);
    const shown = ending.slice(0, CONTEXT);
    if (shown.length < CONTEXT || !PLAIN.test(ending) || !paragraphs.every(isParagraph)) return false;
    let node: Node = this.paragraphs.get(this.blocks - 1) ?? this.rendered?.node ?? root;
    while (node.lastChild) node = node.lastChild;
    let parent = node.parentElement;
    if (!(node instanceof Text) || !parent || !node.data.endsWith(shown) || parent.closest("pre, a")) return false;
    if (paragraphs.length && !this.canFollow(parent, paragraphs.length)) return false;

    this.rendered ??= { node, length: node.length };
    if (ending.length > CONTEXT) node.appendData(ending.slice(CONTEXT));
    for (const text of paragraphs) {
      const next = parent.cloneNode() as HTMLElement;
      next.append(text);
      parent.after(next);
      this.paragraphs.set(this.blocks++, next);
      parent = next;
    }
    this.source = source;
    return true;
  }

  /** Whether `last` is a paragraph that will look the same once `count` others follow it. */
  private canFollow(last: Element, count: number): boolean {
    const written = this.source.trimEnd();
    const text = written.slice(written.lastIndexOf("\n\n") + 1);
    const room = this.renderedBlocks + MAX_PARAGRAPHS - this.blocks;
    return count <= room && last.matches(".md-group > p[dir]") && mend(text) === text;
  }

  /** What React must render of the blocks of `source`. A finished paragraph stays, and is not laid out again. */
  rest(source: string, blocks: Token[]): Token[] {
    if (!this.paragraphs.size || !source.startsWith(this.source.trimEnd())) return blocks;
    return blocks.map((block, at) => (at < this.blocks - 1 && this.paragraphs.has(at) ? GAP : block));
  }

  /** Takes out of the page what React is about to write: `rest`, of `source`. */
  makeWay(source: string, rest: Token[]): void {
    this.rendered?.node.deleteData(this.rendered.length, this.rendered.node.length);
    for (const [at, paragraph] of this.paragraphs) {
      if (rest[at] === GAP) continue;
      paragraph.remove();
      this.paragraphs.delete(at);
    }
    this.rendered = undefined;
    this.source = source;
    this.blocks = this.renderedBlocks = rest.length;
  }
}
