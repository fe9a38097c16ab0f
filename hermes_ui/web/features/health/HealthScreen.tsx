import { Plug, ScrollText } from "lucide-react";
import { api, openPanel, plural, refresh, reported, said, t, useApi } from "../../lib";
import { Button, Card, CopyButton, Dot, Loaded, Notice, Output, Screen, Time, useAction, withCode } from "../../ui";
import "./health.css";

interface Check {
  id: string;
  state: "ok" | "warn" | "bad";
  detail: string;
  fix: string | null;
  time: number | null;
}

const TITLES: Record<string, string> = {
  ui: "Hermes UI",
  gateway: t("Gateway"),
  heartbeat: t("Heartbeat"),
  version: t("Version"),
  config: t("Configuration"),
  model: t("Model and provider"),
  history: t("Chat history"),
  web: t("Web extraction"),
  disk: t("Disk"),
};

const STATES = { ok: ["ok", t("Good")], warn: ["warn", t("Warning")], bad: ["danger", t("Problem")] } as const;

/** A label, and either a link or the API path that mends it. */
const FIXES: Record<string, [string, string]> = {
  start: [t("Start the gateway"), "gateway/start"],
  api_on: [t("Turn on the API"), "gateway/start"],
  restart: [t("Restart the gateway"), "gateway/restart"],
  summary_url: [t("Remove the setting"), "health/summary-url"],
  install: [t("How to install"), "https://github.com/NousResearch/hermes-agent"],
  update: [t("Update Hermes"), "#/settings/about"],
  config: [t("Edit config.yaml"), "#/settings/hermes"],
  providers: [t("Open Providers"), "#/settings/providers"],
  mcp: [t("Open MCP"), "#/mcp"],
  terminal: [t("Open Terminal"), "#/terminal"],
};

function Item({ id, state, detail, fix, time }: Check) {
  const [label, target = ""] = FIXES[fix ?? ""] ?? [];
  const mend = useAction(() => api.post(target).then(() => refresh("health")));
  const how = /^(#|https:)/.test(target) ? { href: target } : { busy: mend.busy, onClick: mend.run };
  const title = TITLES[id] ?? id;
  return (
    <li className="health-check" aria-label={title}>
      <strong>
        <Dot tone={STATES[state][0]} label={STATES[state][1]} />
        {title}
      </strong>
      <p className={state === "ok" ? "muted" : undefined}>
        {withCode(said(detail))}{" "}
        {time && (
          <>
            {t("Last beat:")} <Time time={time} />
          </>
        )}
      </p>
      {label && (
        <Button small variant={state === "bad" ? "primary" : "default"} {...how}>
          {label}
        </Button>
      )}
    </li>
  );
}

function Verdict({ checks }: { checks: Check[] }) {
  const count = (state: Check["state"]) => checks.filter((check) => check.state === state).length;
  if (count("bad")) return <Notice tone="danger" title={plural(count("bad"), "{n} problem", "{n} problems")} />;
  const warnings =
    count("warn") > 0 && plural(count("warn"), "{n} thing could be better.", "{n} things could be better.");
  return (
    <Notice tone="ok" title={t("Hermes is working.")}>
      {warnings}
    </Notice>
  );
}

export default function HealthScreen() {
  const query = useApi<{ checks: Check[]; errors: string[]; report: string }>("health");
  const copy = query.data && <CopyButton text={reported(query.data.report)}>{t("Copy report")}</CopyButton>;
  const links = (
    <>
      <Button small icon={ScrollText} onClick={() => openPanel("logs")}>
        {t("Logs")}
      </Button>
      <Button small icon={Plug} href="#/mcp">
        {t("MCP")}
      </Button>
    </>
  );
  return (
    <Screen title={t("Health")} actions={copy}>
      <Loaded query={query}>
        {({ checks, errors }) => (
          <>
            <Verdict checks={checks} />
            <ul className="card health-checks">
              {checks.map((check) => (
                <Item key={check.id} {...check} />
              ))}
            </ul>
            <Card
              title={t("Recent errors")}
              description={errors.length ? t("The end of errors.log, with secrets removed.") : t("None in errors.log.")}
              actions={links}
            >
              {errors.length > 0 && <Output tail text={errors.join("\n")} />}
            </Card>
          </>
        )}
      </Loaded>
    </Screen>
  );
}
