// Most of a reply arrives as words that only lengthen its last line. Writing those straight into the page
// costs a fraction of a render.

/** Text that holds no mark and starts none. A dot with no space after it may be part of an address. */
const PLAIN = /^(?:[\p{L}\p{M}\p{N} ,'’?!，。、？！]|\.(?= |$))+$/u;
/** So much plain text before the new words shows that they start no block. */
const CONTEXT = 8;

/** The words that a rendered text has gained since its last render. */
export class Tail {
  private rendered?: { node: Text; length: number };

  constructor(private source: string) {}

  /** Shows `source`, which continues the text under `root`, if that takes only plain words. */
  extend(root: Node, source: string): boolean {
    const ending = source.slice(Math.max(0, this.source.length - CONTEXT));
    const shown = ending.slice(0, CONTEXT).trimEnd();
    if (this.source.length < CONTEXT || !shown || !PLAIN.test(ending) || !source.startsWith(this.source)) return false;
    let node: Node = this.rendered?.node ?? root;
    while (node.lastChild) node = node.lastChild;
    if (!(node instanceof Text) || !node.data.endsWith(shown) || node.parentElement?.closest("pre, a")) return false;
    this.rendered ??= { node, length: node.length };
    node.appendData(ending.slice(shown.length).trimEnd());
    this.source = source;
    return true;
  }

  /** Leaves the page as React last saw it. */
  remove(): void {
    this.rendered?.node.deleteData(this.rendered.length, this.rendered.node.length);
  }
}
