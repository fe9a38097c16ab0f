import { Pause, Pencil, Play, Trash2, Zap } from "lucide-react";
import { useState } from "react";
import { api, navigate, t, useApi } from "../../lib";
import {
  Badge,
  Button,
  Card,
  ErrorNotice,
  Facts,
  FormDialog,
  Heading,
  IconButton,
  JobOutput,
  Loaded,
  toast,
  useAction,
} from "../../ui";
import { JobForm } from "./JobForm";
import { type CronJob, InWords, jobState, type Listing, NextRuns } from "./model";
import { type Run, RunItem } from "./Runs";

export function JobDetail({ job, listing }: { job: CronJob; listing: Listing }) {
  const [path, zone] = [`cron/${job.id}`, listing.timezone];
  const runs = useApi<{ runs: Run[] }>(`${path}/runs`);
  const [dialog, setDialog] = useState<"edit" | "delete">();
  const [manual, setManual] = useState<string>();
  const paused = job.state === "paused";
  const toggle = useAction(() => api.post(`${path}/${paused ? "resume" : "pause"}`));
  const run = useAction(async () => setManual((await api.post<{ job: string }>(`${path}/run`)).job));
  const close = () => setDialog(undefined);
  const [tone, label] = jobState(job);
  const { times, completed = 0 } = job.repeat;

  function ended({ state, error }: { state: string; error: string | null }) {
    setManual(undefined);
    if (state === "failed") toast.error(error);
  }

  async function remove() {
    await api.delete(path);
    navigate("#/cron", { replace: true });
  }

  return (
    <>
      <Heading title={job.name} state={<Badge tone={tone}>{label}</Badge>}>
        {job.state !== "completed" && (
          <>
            <Button icon={Zap} busy={run.busy} disabled={paused || job.running || Boolean(manual)} onClick={run.run}>
              {t("Run now")}
            </Button>
            <Button icon={paused ? Play : Pause} busy={toggle.busy} onClick={toggle.run}>
              {paused ? t("Resume") : t("Pause")}
            </Button>
            <IconButton icon={Pencil} label={t("Edit job")} onClick={() => setDialog("edit")} />
          </>
        )}
        <IconButton icon={Trash2} label={t("Delete job")} onClick={() => setDialog("delete")} />
      </Heading>
      {manual && <JobOutput id={manual} onEnd={ended} />}
      {runs.data && !runs.data.runs[0]?.error && <ErrorNotice error={job.error} />}
      <Facts
        items={[
          [
            t("Schedule"),
            <span key="schedule" className="cron-line">
              <span>
                <InWords schedule={job.schedule} zone={zone} />
              </span>
              <span className="mono muted small">{job.schedule.expr}</span>
            </span>,
          ],
          [t("Time zone"), zone],
          [t("Next runs"), job.upcoming.length ? <NextRuns times={job.upcoming} zone={zone} /> : null],
          [t("Runs"), times && times > 1 ? t("{completed} of {times}", { completed, times }) : null],
          [t("Deliver to"), job.deliver],
          [t("Skills"), job.skills.join(", ") || null],
          [t("Script"), job.script],
          [t("Prompt"), job.prompt ? <span className="cron-prompt">{job.prompt}</span> : null],
        ]}
      />
      <Card title={t("Run history")}>
        <Loaded query={runs}>
          {({ runs }) =>
            runs.length ? (
              <div>
                {runs.map((one, index) => (
                  <RunItem key={one.id} job={job} run={one} zone={zone} first={!index} />
                ))}
              </div>
            ) : (
              <p className="muted">{t("It has not run yet. Try it with Run now.")}</p>
            )
          }
        </Loaded>
      </Card>
      {dialog === "edit" && <JobForm job={job} listing={listing} onClose={close} />}
      {dialog === "delete" && (
        <FormDialog
          danger
          title={t("Delete {name}?", { name: job.name })}
          submit={t("Delete")}
          onSubmit={remove}
          onClose={close}
        >
          {t("Its run history goes with it. This cannot be undone.")}
        </FormDialog>
      )}
    </>
  );
}
