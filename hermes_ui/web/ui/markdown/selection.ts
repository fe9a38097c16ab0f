// Replacing a text node's value drops any selection in it, so a selection is noted before a render and put back.

/** One end of a selection; `characters` counts from the start of the text, or is -1 for an end outside it. */
interface Point {
  node: Node;
  offset: number;
  characters: number;
}

function point(root: Node, node: Node, offset: number): Point {
  if (!root.contains(node)) return { node, offset, characters: -1 };
  const before = new Range();
  before.setStart(root, 0);
  before.setEnd(node, offset);
  return { node, offset, characters: before.toString().length };
}

function find(root: Node, { node, offset, characters }: Point): [Node, number] {
  if (characters < 0) return [node, offset];
  const walker = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
  let left = characters;
  while (walker.nextNode()) {
    const { length } = walker.currentNode as Text;
    if (left < length || (left === length && offset > 0)) return [walker.currentNode, left];
    left -= length;
  }
  return [root, root.childNodes.length];
}

export type Ends = [anchor: Point, focus: Point];

/** The ends of the selection, if one of them lies under `root`. */
export function noteSelection(root: Node): Ends | null {
  const selection = getSelection();
  if (selection?.type !== "Range" || !selection.anchorNode || !selection.focusNode) return null;
  const ends: Ends = [
    point(root, selection.anchorNode, selection.anchorOffset),
    point(root, selection.focusNode, selection.focusOffset),
  ];
  return ends.some((end) => end.characters >= 0) ? ends : null;
}

export function restoreSelection(root: Node, [anchor, focus]: Ends): void {
  const now = getSelection();
  const anchored = now?.anchorNode === anchor.node && now.anchorOffset === anchor.offset;
  if (anchored && now.focusNode === focus.node && now.focusOffset === focus.offset) return;
  now?.setBaseAndExtent(...find(root, anchor), ...find(root, focus));
}
