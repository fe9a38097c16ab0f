export { type CodeAction, CodeBlock } from "./CodeBlock";
export { BaseContext } from "./Inline";
export { Markdown } from "./Markdown";
