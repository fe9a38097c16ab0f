// Days are those of Hermes's time zone. A date is held as its midnight in UTC, where every day is as long as the next.
import { ChevronLeft, ChevronRight } from "lucide-react";
import { agentName, formatDate, href, locale, navigate, t, useApi, useRoute, withQuery } from "../../lib";
import { Button, cx, ErrorNotice, Heading, IconButton, Loaded, Segmented, Spinner } from "../../ui";
import { useShownAgents } from "../../ui/agents";
import { inZone, type Listing, type RunStatus, runState } from "./model";

interface Day {
  date: string;
  runs: { job: string; name: string; agent: string; time: number; status: RunStatus }[];
  more: string[];
}

const DAY = 86_400_000;
const VIEWS = [
  { value: "day", label: t("Day") },
  { value: "week", label: t("Week") },
  { value: "month", label: t("Month") },
];
const MONTH_CHIPS = 3;

const iso = (date: number) => new Date(date).toISOString().slice(0, 10);
const named = (date: number, options: Intl.DateTimeFormatOptions) =>
  formatDate(date / 1000, { ...options, timeZone: "UTC" });
const region: Intl.Locale & { getWeekInfo?: () => { firstDay: number } } = new Intl.Locale(
  locale ?? navigator.language,
);
const FIRST_DAY = region.getWeekInfo?.().firstDay ?? 1;
const weekOf = (date: number) => date - ((new Date(date).getUTCDay() + 7 - FIRST_DAY) % 7) * DAY;
const month = (date: number, step: number) =>
  Date.UTC(new Date(date).getUTCFullYear(), new Date(date).getUTCMonth() + step);
const address = (view: string, date: number) => href("cron", "calendar", view, iso(date));

function todayIn(timeZone: string): number {
  try {
    return Date.parse(new Date().toLocaleDateString("sv", { timeZone }));
  } catch {
    return Date.parse(iso(Date.now()));
  }
}

/** The day view lists every run. The others give a job that runs many times one chip. */
function Chips({ day, view, listing, several }: { day: Day; view: string; listing: Listing; several: boolean }) {
  const runsOf = (job: string) => day.runs.filter((run) => run.job === job);
  const folded = (job: string) => view !== "day" && runsOf(job).length > (view === "week" ? 3 : 1);
  const chips = day.runs.filter((run) => !folded(run.job) || run === runsOf(run.job)[0]);
  const shown = view === "month" ? chips.slice(0, MONTH_CHIPS) : chips;
  return (
    <>
      {shown.map((run) => {
        const own = runsOf(run.job);
        const failed = folded(run.job) && own.some((one) => one.status === "failed");
        const [tone, state] = runState(failed ? "failed" : run.status);
        const name = several ? `${agentName(run.agent)}: ${run.name}` : run.name;
        const more = day.more.includes(run.job);
        return (
          <a
            key={`${run.job}${run.time}`}
            className="cron-chip"
            data-tone={tone}
            href={withQuery(href("cron", run.job), { agent: several ? run.agent : null })}
            title={`${name}: ${state}`}
          >
            <b>
              {folded(run.job)
                ? `${own.length}${more ? "+" : ""}×`
                : inZone(run.time, listing.timezone, { timeStyle: "short" })}
            </b>{" "}
            {name}
            {view === "day" && (
              <span className="muted"> · {more && run === own.at(-1) ? t("and more runs after this") : state}</span>
            )}
          </a>
        );
      })}
      {chips.length > shown.length && (
        <a className="cron-more" href={address("day", Date.parse(day.date))}>
          +{chips.length - shown.length}
        </a>
      )}
      {view === "day" && !chips.length && <p className="muted">{t("Nothing runs on this day.")}</p>}
    </>
  );
}

export function Calendar({ listing }: { listing: Listing }) {
  const [, asked, chosen = ""] = useRoute().rest;
  const view = asked === "day" || asked === "month" ? asked : "week";
  const today = todayIn(listing.timezone);
  const date = Date.parse(chosen) || today;
  const first = { day: date, week: weekOf(date), month: weekOf(month(date, 0)) }[view];
  const days = { day: 1, week: 7, month: Math.ceil((month(date, 1) - first) / DAY / 7) * 7 }[view];
  const { agents, chips } = useShownAgents();
  const query = useApi<{ days: Day[]; pending: boolean; error: string | null }>(
    withQuery("cron/calendar", { first: iso(first), days, agents }),
  );
  const go = (to: number, as: string = view) => navigate(address(as, to), { replace: true });
  const step = (by: number) => go(view === "month" ? month(date, by) : date + by * days * DAY);

  return (
    <>
      <Heading
        title={named(date, view === "day" ? { dateStyle: "full" } : { month: "long", year: "numeric" })}
        state={
          <span className="muted small">
            {listing.timezone} {query.data?.pending && <Spinner />}
          </span>
        }
      >
        <IconButton icon={ChevronLeft} label={t("Earlier")} onClick={() => step(-1)} />
        <Button onClick={() => go(today)}>{t("Today")}</Button>
        <IconButton icon={ChevronRight} label={t("Later")} onClick={() => step(1)} />
        <Segmented label={t("View")} value={view} options={VIEWS} onChange={(as) => go(date, as)} />
      </Heading>
      {chips}
      <ErrorNotice error={query.data?.error} />
      <Loaded query={query}>
        {(found) => (
          <ol className={`cron-days cron-${view}`} aria-label={t("Calendar")}>
            {found.days.map((day, index) => {
              const at = Date.parse(day.date);
              const outside = view === "month" && month(at, 0) !== month(date, 0);
              return (
                <li
                  key={day.date}
                  className={cx(outside && "cron-outside")}
                  aria-label={named(at, { dateStyle: "full" })}
                >
                  {view !== "day" && (
                    <a className="cron-date" aria-current={at === today && "date"} href={address("day", at)}>
                      {index < 7 && <span>{named(at, { weekday: "short" })} </span>}
                      {named(at, { day: "numeric" })}
                    </a>
                  )}
                  <Chips day={day} view={view} listing={listing} several={agents !== null} />
                </li>
              );
            })}
          </ol>
        )}
      </Loaded>
    </>
  );
}
