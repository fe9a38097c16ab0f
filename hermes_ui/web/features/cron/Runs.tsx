import { useState } from "react";
import { formatDuration, said, t, useApi } from "../../lib";
import { Badge, ErrorNotice, Loaded, Output } from "../../ui";
import { Markdown } from "../../ui/markdown";
import { type CronJob, inZone, type RunStatus, runState } from "./model";

export interface Run {
  id: string;
  time: number;
  seconds: number | null;
  status: RunStatus;
  error: string | null;
  output: string | null;
}

/** The server's note at the end of a long output. */
const CUT = /\n\n… [^\n]*$/;

function RunOutput({ path, error }: { path: string; error: string | null }) {
  const query = useApi<{ text: string; record: string }>(path);
  return (
    <Loaded query={query}>
      {({ text, record }) => (
        <>
          {!(error && text.includes(error)) && <Markdown text={text.replace(CUT, said)} />}
          {record && (
            <details>
              <summary className="muted small">{t("What Hermes was asked")}</summary>
              <Output text={record} />
            </details>
          )}
        </>
      )}
    </Loaded>
  );
}

export function RunItem({ job, run, zone, first }: { job: CronJob; run: Run; zone: string; first: boolean }) {
  const [open, setOpen] = useState(first);
  const [tone, label] = runState(run.status);
  return (
    <details className="cron-run" open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>
        {inZone(run.time, zone)} <Badge tone={tone}>{label}</Badge>{" "}
        {run.seconds !== null && <span className="muted small">{formatDuration(run.seconds)}</span>}
      </summary>
      {open && (
        <div className="stack">
          <ErrorNotice error={run.error} />
          {run.output ? (
            <RunOutput path={`cron/${job.id}/output/${run.output}`} error={run.error} />
          ) : (
            !run.error && <p className="muted">{t("No output.")}</p>
          )}
        </div>
      )}
    </details>
  );
}
