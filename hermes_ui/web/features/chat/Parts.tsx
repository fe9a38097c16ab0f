import { Bot, Brain, CornerDownRight, FoldVertical, Layers } from "lucide-react";
import {
  createContext,
  createElement,
  Fragment,
  memo,
  type ReactNode,
  useContext,
  useDeferredValue,
  useRef,
  useState,
} from "react";
import { chatHref, type Part, plural, type SubagentPart, t, useSaid } from "../../lib";
import { Badge, Slot } from "../../ui";
import { type CodeAction, Markdown } from "../../ui/markdown";
import { Fold, FoldHead } from "./Fold";
import { StateMark, ToolCard } from "./ToolCard";
import { useGrowingText } from "./useGrowingText";

/** This many tools in a row fold into one line. */
const FOLD_FROM = 3;
/** Of a long run that is unfolded, so many steps show at once and the rest follow in the background. */
const FIRST_SCREEN = 30;

const CodeActions: CodeAction = (block) => <Slot name="codeAction" {...block} />;

const Kickoff = ({ text }: { text: string }) => <Markdown text={useSaid()(text)} />;

function Subagent({ part: { goal, state, summary, session_id } }: { part: SubagentPart }) {
  return (
    <Fold className="chat-card" icon={Bot} title={t("Subagent")} detail={goal} end={<StateMark state={state} />}>
      {() => (
        <>
          <p className="muted">{goal}</p>
          {summary && <Markdown text={summary} />}
          {session_id && <a href={chatHref(session_id)}>{t("Open its transcript")}</a>}
        </>
      )}
    </Fold>
  );
}

/** The parts of the reply in progress, or null in a finished one. */
const LiveParts = createContext<Part[] | null>(null);

const PartView = memo(({ id, part, growing }: { id: string; part: Part; growing: boolean }) => {
  const view = useRef<Markdown>(null);
  const text = useGrowingText(id, useContext(LiveParts)?.indexOf(part), view) ?? ("text" in part ? part.text : "");
  switch (part.kind) {
    case "text":
      return <Markdown ref={view} text={text} streaming={growing} codeAction={CodeActions} />;
    case "reasoning": {
      const latest = growing && text.slice(-90).trim().split("\n").at(-1);
      return (
        <Fold className="chat-reasoning" icon={Brain} title={t("Reasoning")} detail={latest}>
          {() => <Markdown text={text} streaming={growing} />}
        </Fold>
      );
    }
    case "tool":
      return <ToolCard id={id} part={part} />;
    case "subagent":
      return <Subagent part={part} />;
    case "steer":
      return (
        <div className="chat-bubble chat-steer" dir="auto">
          <small>
            <CornerDownRight size="1em" />
            {t("You steered")}
          </small>
          {part.text}
        </div>
      );
    case "notice": {
      const head =
        part.notice === "compressed"
          ? {
              icon: FoldVertical,
              title: t("Context compressed"),
              detail: t("The model has a summary of earlier messages"),
            }
          : { icon: Bot, title: part.notice === "kickoff" ? t("Kickoff") : t("Result of background work"), open: true };
      return (
        <Fold className="chat-card" {...head}>
          {() =>
            part.notice === "kickoff" ? (
              <Kickoff text={part.text} />
            ) : (
              <Markdown text={part.text || t("Earlier messages stay readable here.")} />
            )
          }
        </Fold>
      );
    }
    case "attachment":
      return <Slot name="attachment" part={part} />;
  }
});

/** Tools, subagents and the reasoning between them. A long run shows only what is at work, until it is opened. */
function Steps({ id, parts, live }: { id: string; parts: Part[]; live: boolean }) {
  const [open, setOpen] = useState(false);
  const unfolded = useDeferredValue(open) ? parts.length : FIRST_SCREEN;
  const tools = parts.filter((part) => part.kind === "tool");
  const subagents = parts.filter((part) => part.kind === "subagent");
  const refused = tools.filter(({ refusal }) => refusal).length;
  const failed = tools.filter(({ state }) => state === "failed").length - refused;
  const folds = tools.length >= FOLD_FROM;
  const newest = (index: number) => live && index === parts.length - 1;
  const shown = (part: Part, index: number) =>
    (open && index < unfolded) ||
    !folds ||
    newest(index) ||
    part.kind === "subagent" ||
    ("state" in part && part.state === "running");
  return (
    <div className="chat-steps">
      {folds && (
        <FoldHead
          icon={Layers}
          title={plural(tools.length, "{n} tool call", "{n} tool calls")}
          detail={[...new Set(tools.map(({ name }) => name))].join(", ")}
          end={
            <>
              {refused > 0 && <Badge tone="warn">{t("{n} not run", { n: refused })}</Badge>}
              {failed > 0 && <Badge tone="danger">{t("{n} failed", { n: failed })}</Badge>}
            </>
          }
          open={open}
          toggle={() => setOpen(!open)}
        />
      )}
      {/* What the reader has opened is not folded away under them. */}
      <div className="chat-steps" onClickCapture={() => folds || setOpen(true)}>
        {parts.map((part, index) =>
          createElement(
            Fragment,
            { key: index },
            subagents.length > 1 && part === subagents[0] && (
              <div className="chat-mark">
                {t("{done} of {all} subagents finished", {
                  done: subagents.filter(({ state }) => state !== "running").length,
                  all: subagents.length,
                })}
              </div>
            ),
            shown(part, index) && <PartView id={id} part={part} growing={newest(index)} />,
            part.kind === "tool" && <Slot name="toolCard" sessionId={id} part={part} />,
          ),
        )}
      </div>
    </div>
  );
}

const StepsOnce = memo(
  Steps,
  (a, b) => a.live === b.live && a.parts.length === b.parts.length && a.parts.every((part, at) => part === b.parts[at]),
);

const isStep = (part?: Part) => part?.kind === "tool" || part?.kind === "reasoning" || part?.kind === "subagent";

/** The body of a reply, in the order in which it happened. */
export function Parts({ id, parts, streaming }: { id: string; parts: Part[]; streaming: boolean }) {
  const shown = parts.filter((part) => part.kind !== "text" || /\S/.test(part.text));
  const views: ReactNode[] = [];
  // Keys count only what is not a step, since the stored reply can have reasoning that the live one lacked.
  let count = 0;
  for (let start = 0, end = 1; start < shown.length; start = end++) {
    const part = shown[start] as Part;
    while (isStep(part) && isStep(shown[end])) end++;
    const live = streaming && end === shown.length;
    if (isStep(part))
      views.push(<StepsOnce key={`before ${count}`} id={id} parts={shown.slice(start, end)} live={live} />);
    else views.push(<PartView key={count++} id={id} part={part} growing={live} />);
  }
  return <LiveParts.Provider value={streaming ? parts : null}>{views}</LiveParts.Provider>;
}
