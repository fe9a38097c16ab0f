import { formatDate, formatDuration, language, t, useVendor } from "../../lib";
import type { Tone } from "../../ui";

export interface Schedule {
  kind?: "cron" | "interval" | "once";
  expr?: string;
  minutes?: number;
  run_at?: string;
}

export interface CronJob {
  id: string;
  name: string;
  prompt: string;
  script: string | null;
  schedule: Schedule;
  deliver: string;
  skills: string[];
  repeat: { times?: number | null; completed?: number };
  state: "scheduled" | "paused" | "completed" | "error";
  running: boolean;
  upcoming: number[];
  last_run: number | null;
  failed: boolean;
  error: string | null;
}

export interface Listing {
  jobs: CronJob[];
  timezone: string;
  targets: string[];
  fires: boolean;
}

const STATES = {
  scheduled: ["ok", t("Scheduled")],
  paused: ["neutral", t("Paused")],
  completed: ["neutral", t("Finished")],
  error: ["danger", t("Error")],
  planned: ["accent", t("Planned")],
  running: ["accent", t("Running")],
  done: ["ok", t("Done")],
  failed: ["danger", t("Failed")],
  unknown: ["warn", t("Interrupted")],
} satisfies Record<string, [Tone, string]>;

export type RunStatus = "planned" | "running" | "completed" | "failed" | "unknown";

export const runState = (status: RunStatus) => STATES[status === "completed" ? "done" : status];
export const jobState = (job: CronJob) =>
  STATES[job.running ? "running" : job.failed && job.state === "scheduled" ? "failed" : job.state];

const FULL = { weekday: "short", month: "short", day: "numeric", hour: "numeric", minute: "2-digit" } as const;

/** A time on Hermes's clock. A zone that this browser does not know falls back to its own, and names that. */
export function inZone(time: number, timeZone?: string, options: Intl.DateTimeFormatOptions = FULL): string {
  try {
    return formatDate(time, { ...options, timeZone });
  } catch {
    return formatDate(time, { ...FULL, timeZoneName: "short" });
  }
}

export const scheduleText = ({ expr, minutes, run_at }: Schedule) =>
  expr ?? (minutes ? `every ${minutes}m` : (run_at ?? ""));

export function InWords({ schedule: { expr, minutes, run_at }, zone }: { schedule: Schedule; zone: string }) {
  const { module } = useVendor<typeof import("../../vendor/cron")>(expr ? "cron" : null);
  if (minutes) return t("Every {duration}", { duration: formatDuration(minutes * 60) });
  if (!expr)
    return run_at
      ? t("Once, {time}", { time: inZone(Date.parse(run_at) / 1000 || 0, zone) })
      : t("Has run for the last time");
  // A sixth field means seconds to Hermes, and something else to the library.
  if (!module || expr.trim().split(/\s+/).length > 5) return expr;
  const locale = { zh: "zh_CN", pt: "pt_BR" }[language] ?? language.replace("-", "_");
  const twelveHours = /[AP]M/i.test(inZone(0));
  try {
    return module.cronstrue.toString(expr, {
      locale,
      use24HourTimeFormat: !twelveHours,
      trimHoursLeadingZero: twelveHours,
      verbose: /^[\d,]+ [\d,]+ \* \* \*$/.test(expr),
    });
  } catch {
    return expr;
  }
}

/** The next runs on Hermes's clock, with the reader's own beside them where it differs. */
export function NextRuns({ times, zone }: { times: number[]; zone: string }) {
  return (
    <ol className="cron-next" aria-label={t("Next runs")}>
      {times.map((time) => (
        <li key={time}>
          {inZone(time, zone)}{" "}
          {inZone(time) !== inZone(time, zone) && (
            <span className="muted small">{t("({time} for you)", { time: inZone(time) })}</span>
          )}
        </li>
      ))}
    </ol>
  );
}
