import { createRef, PureComponent } from "react";
import { groups } from "./Blocks";
import { type CodeAction, CodeActionContext } from "./CodeBlock";
import { NOTHING, parse } from "./growing";
import { LinksContext } from "./Inline";
import { type Ends, noteSelection, restoreSelection } from "./selection";
import { Tail } from "./tail";
import "./markdown.css";

interface Props {
  text: string;
  /** More text is coming: half-written marks are hidden. */
  streaming?: boolean;
  /** Rendered beside Copy on each finished code block. */
  codeAction?: CodeAction;
}

/** Renders untrusted Markdown. HTML in it stays text, and nothing is fetched from another host without a click. */
export class Markdown extends PureComponent<Props> {
  private root = createRef<HTMLDivElement>();
  private parsed = NOTHING;
  private blocks = NOTHING.blocks;
  private tail = new Tail();

  /** Shows a longer `text` of a reply in progress without a render, if it can. */
  extend(text: string): boolean {
    return !!this.props.streaming && !!this.root.current && this.tail.extend(this.root.current, text);
  }

  override componentDidMount(): void {
    this.tail.makeWay(this.props.text, this.blocks);
  }

  override getSnapshotBeforeUpdate(): Ends | null {
    const ends = this.root.current && noteSelection(this.root.current);
    this.tail.makeWay(this.props.text, this.blocks);
    return ends;
  }

  override componentDidUpdate(_props: Props, _state: unknown, ends: Ends | null): void {
    if (ends && this.root.current) restoreSelection(this.root.current, ends);
  }

  override render() {
    const { text, streaming = false, codeAction } = this.props;
    this.parsed = parse(text, streaming, this.parsed);
    this.blocks = this.tail.rest(text, this.parsed.blocks);
    return (
      <LinksContext.Provider value={this.parsed.links}>
        <CodeActionContext.Provider value={codeAction}>
          <div className="md" ref={this.root}>
            {groups(this.blocks, streaming)}
          </div>
        </CodeActionContext.Provider>
      </LinksContext.Provider>
    );
  }
}
