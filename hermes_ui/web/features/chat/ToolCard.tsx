import {
  Check,
  FilePen,
  FileText,
  Globe,
  ListChecks,
  type LucideIcon,
  Search,
  SquareTerminal,
  Wrench,
} from "lucide-react";
import { useState } from "react";
import { formatDuration, type ToolPart, t, useApi } from "../../lib";
import { Badge, Button, CopyButton, ErrorNotice, Spinner } from "../../ui";
import { Diff } from "../../ui/diff";
import { Fold } from "./Fold";

const ICONS: [RegExp, LucideIcon][] = [
  [/^(terminal|process|execute_code)/, SquareTerminal],
  [/^(write_file|patch)/, FilePen],
  [/^(read_|skill)/, FileText],
  [/^(web_|browser)/, Globe],
  [/search/, Search],
  [/^todo/, ListChecks],
];

const REFUSALS = {
  denied: t("Denied"),
  expired: t("Not approved in time"),
  withdrawn: t("Not run"),
  blocked: t("Blocked"),
};

export function StateMark({ state }: { state: ToolPart["state"] }) {
  if (state === "failed") return <Badge tone="danger">{t("Failed")}</Badge>;
  if (state === "unknown") return <Badge tone="warn">{t("No result")}</Badge>;
  return (
    <span className="chat-state" role="img" aria-label={state === "done" ? t("Done") : t("Running")}>
      {state === "done" ? <Check size="1.1em" color="var(--ok)" /> : <Spinner />}
    </span>
  );
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** A long text in pieces that end with a line where they can. The browser lays out only those in view. */
function inPieces(text: string) {
  if (text.length < 20_000) return text;
  return Array.from(text.matchAll(/.{1,8000}[^\n]{0,2000}\n?/gsu), (piece) => (
    <span key={piece.index}>{piece[0]}</span>
  ));
}

/** Arguments or a result. An object's fields are listed, so that text in them keeps its lines. */
function Values({ title, value }: { title: string; value: unknown }) {
  const written = (one: unknown) => (typeof one === "string" ? one : JSON.stringify(one, null, 2));
  const listed = typeof value === "object" && value !== null && !Array.isArray(value);
  const fields = (listed ? Object.entries(value) : [["", value] as const]).filter(
    ([, one]) => one !== null && one !== "",
  );
  if (fields.length === 0) return null;
  return (
    <section className="chat-values" aria-label={title}>
      <header>
        {title}
        <CopyButton small text={() => written(value)} />
      </header>
      <dl className="output" dir="ltr" tabIndex={0}>
        {fields.map(([name, one]) => (
          <div key={name}>
            <dt>{name}</dt>
            <dd>{inPieces(written(one))}</dd>
          </div>
        ))}
      </dl>
    </section>
  );
}

function Details({ id, part }: { id: string; part: ToolPart }) {
  const [whole, setWhole] = useState(false);
  const path = `sessions/${encodeURIComponent(id)}/tools/${encodeURIComponent(part.call_id)}`;
  const query = useApi<Pick<ToolPart, "args" | "result">>(whole ? path : null);
  const { args, result } = query.data ?? part;
  return (
    <>
      <Values title={t("Arguments")} value={args ?? part.preview} />
      <Values title={t("Result")} value={result && parsed(result)} />
      {part.state === "unknown" && (
        <p className="muted">{t("The run ended before this tool reported. It may or may not have done its work.")}</p>
      )}
      <ErrorNotice error={query.error} />
      {part.clipped && !query.data && (
        <Button small busy={query.isLoading} onClick={() => setWhole(true)}>
          {t("Show all")}
        </Button>
      )}
    </>
  );
}

export function ToolCard({ id, part }: { id: string; part: ToolPart }) {
  const { name, preview, diff, duration, state, refusal } = part;
  const changes = diff?.replace(/^--- .*\r?\n\+\+\+ .*$/gm, "");
  const count = (mark: RegExp) => changes?.match(mark)?.length ?? 0;
  const end = refusal ? (
    <Badge tone="warn">{REFUSALS[refusal]}</Badge>
  ) : (
    <>
      {diff && (
        <span className="chat-counts">
          <ins>{`+${count(/^\+/gm)}`}</ins> <del>{`−${count(/^-/gm)}`}</del>
        </span>
      )}
      {duration !== null && <small>{formatDuration(Math.max(0.1, duration))}</small>}
      <StateMark state={state} />
    </>
  );
  const details = () => <Details id={id} part={part} />;
  const icon = ICONS.find(([pattern]) => pattern.test(name))?.[1] ?? Wrench;
  return (
    <Fold className="chat-card" icon={icon} title={name} detail={<code>{preview}</code>} end={end} open={!!diff}>
      {() =>
        diff ? (
          <>
            <Diff text={diff} />
            <Fold icon={Wrench} title={t("Arguments and result")}>
              {details}
            </Fold>
          </>
        ) : (
          details()
        )
      }
    </Fold>
  );
}
