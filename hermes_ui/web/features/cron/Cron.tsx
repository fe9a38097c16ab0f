import "./cron.css";
import { CalendarClock, CalendarDays, ListChecks, Plus } from "lucide-react";
import { useState } from "react";
import { href, navigate, t, useApi, useRoute } from "../../lib";
import { Badge, Button, Dot, Empty, List, Loaded, Notice, Row, Screen, Split, Time } from "../../ui";
import { useShownAgents } from "../../ui/agents";
import { Calendar } from "./Calendar";
import { JobDetail } from "./JobDetail";
import { JobForm } from "./JobForm";
import { InWords, jobState, type Listing } from "./model";

function Jobs({ listing, id }: { listing: Listing; id?: string }) {
  const job = listing.jobs.find((one) => one.id === id);
  const list = (
    <List label={t("Jobs")}>
      {listing.jobs.map((one) => (
        <Row
          key={one.id}
          href={href("cron", one.id)}
          active={one === job}
          lead={<Dot tone={jobState(one)[0]} label={jobState(one)[1]} />}
          title={one.name}
          subtitle={<InWords schedule={one.schedule} zone={listing.timezone} />}
        >
          {one.upcoming[0] && !one.running ? (
            <span className="muted small">
              <Time time={one.upcoming[0]} />
            </span>
          ) : (
            <Badge tone={jobState(one)[0]}>{jobState(one)[1]}</Badge>
          )}
        </Row>
      ))}
    </List>
  );
  return (
    <Split list={list} open={Boolean(id)} back="#/cron">
      {job ? (
        <JobDetail key={job.id} job={job} listing={listing} />
      ) : (
        <Empty icon={CalendarClock} title={id ? t("There is no such job") : t("Choose a job")}>
          {t("Schedules follow Hermes's time zone, {zone}.", { zone: listing.timezone })}
        </Empty>
      )}
    </Split>
  );
}

const AllAgents = () => useShownAgents().toggle;

export default function Cron() {
  const [id] = useRoute().rest;
  const query = useApi<Listing>("cron");
  const [creating, setCreating] = useState(false);
  const calendar = id === "calendar";
  const create = (
    <Button variant="primary" icon={Plus} disabled={!query.data} onClick={() => setCreating(true)}>
      {t("New job")}
    </Button>
  );
  const actions = (
    <>
      {calendar && <AllAgents />}
      <Button
        variant="ghost"
        icon={calendar ? ListChecks : CalendarDays}
        onClick={() => navigate(calendar ? "#/cron" : "#/cron/calendar")}
      >
        {calendar ? t("Jobs") : t("Calendar")}
      </Button>
      {create}
    </>
  );
  return (
    <Screen title={t("Cron")} layout={calendar ? "wide" : "fill"} className="cron" actions={actions}>
      <Loaded query={query}>
        {(listing) => (
          <>
            {!listing.fires && (
              <Notice>
                {t("On Hermes 0.19 these jobs fire only while Hermes UI runs, unless the agent has its own gateway.")}
              </Notice>
            )}
            {calendar ? (
              <Calendar listing={listing} />
            ) : listing.jobs.length ? (
              <Jobs listing={listing} id={id} />
            ) : (
              <Empty
                icon={CalendarClock}
                title={t("No jobs yet")}
                action={<Button onClick={() => setCreating(true)}>{t("Schedule one")}</Button>}
              >
                {t("Hermes does something for you on a schedule: a morning briefing, a nightly check.")}
              </Empty>
            )}
            {creating && <JobForm listing={listing} onClose={() => setCreating(false)} />}
          </>
        )}
      </Loaded>
    </Screen>
  );
}
