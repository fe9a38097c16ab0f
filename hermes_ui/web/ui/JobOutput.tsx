import { useEffect } from "react";
import { api, said, t, useApi, useLatest, written } from "../lib";
import { Button } from "./Button";
import type { Tone } from "./classes";
import { Loaded } from "./Loaded";
import { ErrorNotice } from "./Notice";
import { Output } from "./Output";
import { Badge, Progress } from "./Status";
import { useAction } from "./useAction";

export interface Job {
  id: string;
  title: string;
  state: "running" | "done" | "failed" | "cancelled";
  output: string;
  error: string | null;
}

const STATES: Record<Job["state"], [Tone, string]> = {
  running: ["accent", t("Running")],
  done: ["ok", t("Done")],
  failed: ["danger", t("Failed")],
  cancelled: ["neutral", t("Cancelled")],
};

/** The live output of a long job on the server, with Cancel. `onEnd` is called once, when it no longer runs. */
export function JobOutput({ id, onEnd }: { id: string; onEnd?: (job: Job) => void }) {
  const query = useApi<Job>(`jobs/${id}`);
  const cancel = useAction(() => api.post(`jobs/${id}/cancel`));
  const ended = query.data && query.data.state !== "running" ? id : null;
  const report = useLatest(() => query.data && onEnd?.(query.data));
  useEffect(() => {
    if (ended) report.current();
  }, [ended, report]);

  return (
    <Loaded query={query}>
      {(job) => (
        <section className="stack" aria-label={said(job.title)}>
          <div className="inline">
            <strong className="grow">{said(job.title)}</strong>
            <Badge tone={STATES[job.state][0]}>{STATES[job.state][1]}</Badge>
            {!ended && (
              <Button small busy={cancel.busy} onClick={cancel.run}>
                {t("Cancel")}
              </Button>
            )}
          </div>
          {!ended && <Progress label={said(job.title)} />}
          {job.output && <Output tail text={written(job.output)} />}
          <ErrorNotice error={job.error} />
        </section>
      )}
    </Loaded>
  );
}
