import { X } from "lucide-react";
import { useState } from "react";
import { api, href, navigate, t, useApi, useDebounced, withQuery } from "../../lib";
import { Button, Combo, Field, FormDialog, Loading, Notice, Select, VERBATIM } from "../../ui";
import { type CronJob, InWords, type Listing, NextRuns, type Schedule, scheduleText } from "./model";

const PRESETS = {
  "every 1h": t("Hourly"),
  "0 9 * * *": t("Daily"),
  "0 9 * * 1-5": t("Weekdays"),
  "0 9 * * 1": t("Weekly"),
  "0 9 1 * *": t("Monthly"),
};

function Preview({ text }: { text: string }) {
  const schedule = useDebounced(text.trim(), 350);
  const { data, error } = useApi<{ schedule: Schedule; upcoming: number[]; timezone: string }>(
    schedule ? withQuery("cron-preview", { schedule }) : null,
  );
  return (
    <div className="cron-preview">
      {error ? (
        <Notice tone="warn">{error.message}</Notice>
      ) : data ? (
        <>
          <strong>
            <InWords schedule={data.schedule} zone={data.timezone} />
          </strong>{" "}
          ({data.timezone})
          <NextRuns times={data.upcoming.slice(0, 3)} zone={data.timezone} />
        </>
      ) : (
        schedule && <Loading />
      )}
    </div>
  );
}

export function JobForm({ job, listing, onClose }: { job?: CronJob; listing: Listing; onClose: () => void }) {
  const [opened] = useState<Record<string, unknown>>(job ? { ...job, schedule: scheduleText(job.schedule) } : {});
  const [schedule, setSchedule] = useState(job ? scheduleText(job.schedule) : "0 9 * * *");
  const [skills, setSkills] = useState(job?.skills ?? []);
  const offered = useApi<{ skills: { name: string; command: string | null }[] }>("skills").data?.skills ?? [];
  const options = offered.flatMap(({ name, command }) =>
    command && !skills.includes(name) ? { value: name, label: name } : [],
  );

  async function save(values: Record<string, string>) {
    // Only what was changed is sent: so another's edit is kept, and an interval does not start anew.
    const changed = Object.entries({ ...values, schedule, skills }).filter(
      ([key, value]) => `${value}` !== `${opened[key]}`,
    );
    const body = Object.fromEntries(changed);
    const saved = await (job ? api.patch<CronJob>(`cron/${job.id}`, body) : api.post<CronJob>("cron", body));
    if (!job) navigate(href("cron", saved.id));
  }

  return (
    <FormDialog
      wide
      title={job ? t("Edit job") : t("New job")}
      submit={job ? t("Save") : t("Create")}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label={t("Name")}>
        <input name="name" required maxLength={200} defaultValue={job?.name} />
      </Field>
      <Field label={t("Prompt")} hint={t("Each run starts a new chat, so say all that Hermes needs to know.")}>
        <textarea name="prompt" rows={3} defaultValue={job?.prompt} />
      </Field>
      <Field
        label={t("Schedule")}
        hint={t("A cron expression, an interval such as every 2h, or one time such as 2030-01-31T09:00.")}
      >
        <input
          className="mono"
          required
          {...VERBATIM}
          value={schedule}
          onChange={(event) => setSchedule(event.target.value)}
        />
      </Field>
      <div className="inline">
        {Object.entries(PRESETS).map(([text, label]) => (
          <Button key={text} small onClick={() => setSchedule(text)}>
            {label}
          </Button>
        ))}
      </div>
      <Preview text={schedule} />
      <div className="grid">
        <Field
          label={t("Deliver to")}
          hint={t("local keeps the result here. Or name a platform, or one chat: telegram:12345.")}
        >
          <Combo
            name="deliver"
            offers={listing.targets.map((value) => ({ value }))}
            defaultValue={job?.deliver ?? "local"}
          />
        </Field>
        <Field label={t("Skills")}>
          <Select
            value=""
            options={[{ value: "", label: t("Add a skill") }, ...options]}
            onChange={(name) => setSkills([...skills, name])}
          />
        </Field>
      </div>

      {skills.length > 0 && (
        <div className="inline">
          {skills.map((name) => (
            <Button
              key={name}
              small
              icon={X}
              aria-label={t("Remove {name}", { name })}
              onClick={() => setSkills(skills.filter((other) => other !== name))}
            >
              {name}
            </Button>
          ))}
        </div>
      )}
    </FormDialog>
  );
}
