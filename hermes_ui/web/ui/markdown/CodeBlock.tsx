import {
  type ComponentType,
  createContext,
  createElement,
  memo,
  startTransition,
  useContext,
  useEffect,
  useState,
} from "react";
import { t, useVendor } from "../../lib";
import { CopyButton } from "../Button";

type Highlighter = typeof import("../../vendor/highlight");

export type CodeAction = ComponentType<{ language: string; code: string }>;
export const CodeActionContext = createContext<CodeAction | undefined>(undefined);

/** Longer than this, a piece is minified code or data, which is slow to colour and no clearer for it. */
const MAX_COLOURED = 20_000;

/**
 * Cuts code into pieces that are coloured apart, so that growing code costs only its last piece.
 * A cut prefers a blank line before an unindented one, where no string or comment is likely to be open.
 */
function pieces(code: string): string[] {
  const cut: string[] = [];
  let start = 0;
  let lines = 0;
  for (let end = code.indexOf("\n"); end >= 0 && end + 1 < code.length; end = code.indexOf("\n", end + 1)) {
    const blank = ++lines >= 30 && code[end - 1] === "\n";
    if (lines >= 100 || (blank && (lines >= 60 || /\S/.test(code.charAt(end + 1))))) {
      cut.push(code.slice(start, end + 1));
      start = end + 1;
      lines = 0;
    }
  }
  return [...cut, code.slice(start)];
}

const Piece = memo(({ code, language, module }: { code: string; language: string; module?: Highlighter }) => (
  <span className="md-piece">
    {module && code.length < MAX_COLOURED
      ? module
          .highlight(code, language)
          .map(([scope, text], key) => (scope ? createElement("span", { key, className: scope }, text) : text))
      : [code]}
  </span>
));

/** Highlighted code with its language and Copy. */
export function CodeBlock({ language, code, growing }: { language: string; code: string; growing?: boolean }) {
  const Action = useContext(CodeActionContext);
  const plain = /^(|text|txt|plain|plaintext|mermaid)$/.test(language);
  const highlighter = useVendor<Highlighter>(plain ? null : "highlight").module;
  // A block that comes whole is coloured in the background, which gives way to input between its pieces.
  const [module, setModule] = useState(growing ? highlighter : undefined);
  useEffect(() => startTransition(() => setModule(highlighter)), [highlighter]);
  return (
    <div className="md-code" dir="ltr">
      <div className="md-code-bar">
        <span>{language}</span>
        {Action && !growing && <Action language={language} code={code} />}
        <CopyButton small text={code} label={t("Copy code")} />
      </div>
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <pre tabIndex={0}>
        <code>{pieces(code).map((piece, key) => createElement(Piece, { key, code: piece, language, module }))}</code>
      </pre>
    </div>
  );
}
