import { Pause, Play, ScrollText } from "lucide-react";
import { memo, useEffect, useState } from "react";
import { persisted, plural, t, useAgent, useDebounced, usePanel, withQuery } from "../../lib";
import {
  CopyButton,
  Dot,
  Empty,
  ErrorNotice,
  IconButton,
  Loading,
  SearchBox,
  Segmented,
  Select,
  useFollowEnd,
} from "../../ui";
import { useAgentList } from "../../ui/agents";
import { type Line, useLog } from "./useLog";
import "./logs.css";

const SOURCES = [
  { value: "gateway", label: t("Gateway") },
  { value: "agent", label: t("Agent") },
  { value: "errors", label: t("Errors") },
  { value: "ui", label: t("Web UI") },
  { value: "all", label: t("All") },
  { value: "shared", label: t("Shared") },
];
const LEVELS = [
  { value: "debug", label: t("All levels") },
  { value: "info", label: t("Info and up") },
  { value: "warning", label: t("Warnings and up") },
  { value: "error", label: t("Errors only") },
];

const useChoice = persisted("logs", { name: "all", level: "debug" });

const Row = memo(({ line, named }: { line: Line; named: boolean }) => {
  const [, day, time, rest] = line.text.match(/^(\S{10} )([\d:]{8})\S*( .*)$/s) ?? [];
  return (
    <div data-level={line.level}>
      {time && <time title={day + time}>{time}</time>}
      {time && named && <b>{SOURCES.find(({ value }) => value === line.source)?.label}</b>}
      {rest ?? line.text}
    </div>
  );
});

export default function Logs() {
  const { name, level } = useChoice();
  const sources = (useAgentList()?.length ?? 0) > 1 || name === "shared" ? SOURCES : SOURCES.slice(0, -1);
  const [search, setSearch] = useState("");
  const [paused, setPaused] = useState(false);
  const q = useDebounced(search) || null;

  // The right panel keeps a tab mounted behind the others, where it needs no connection.
  const [inPanel, setInPanel] = useState(false);

  const behind = usePanel() !== "logs" && inPanel;

  const path = withQuery("logs/stream", { name, level, q, agent: useAgent() });
  const { lines, live, error } = useLog(paused || behind ? null : path);
  const { atEnd, box } = useFollowEnd<HTMLDivElement>(lines);
  useEffect(() => setInPanel(Boolean(box.ref.current?.closest(".panel-body"))), [box.ref]);

  // Another log or filter starts live, at its end.
  useEffect(() => {
    atEnd.current = true;
    setPaused(false);
  }, [path, atEnd]);

  const filtered = q || level !== "debug";
  return (
    <div className="logs">
      <div className="logs-bar">
        <Segmented label={t("Log")} value={name} options={sources} onChange={(name) => useChoice.setState({ name })} />
        <SearchBox label={t("Search the log")} value={search} onChange={setSearch} />
        <Select label={t("Level")} value={level} options={LEVELS} onChange={(level) => useChoice.setState({ level })} />
        {name === "shared" && (
          <p className="muted small">{t("What the shared gateway logged without naming an agent.")}</p>
        )}
      </div>
      <section className="logs-lines" aria-label={t("Log lines")} {...box}>
        <ErrorNotice error={error} />
        {!lines && !error && <Loading />}
        {!error && lines?.length === 0 && (
          <Empty icon={ScrollText} title={filtered ? t("No line matches") : t("Nothing logged yet")}>
            {filtered ? t("Try other words, or a lower level.") : t("Lines appear here as they are written.")}
          </Empty>
        )}
        {!error && lines?.map((line) => <Row key={line.key} line={line} named={name === "all"} />)}
      </section>
      <div className="logs-foot">
        <Dot tone={paused ? "neutral" : live ? "ok" : "warn"} />
        <span role="status">{paused ? t("Paused") : live ? t("Live") : t("Not connected")}</span>
        <span className="grow">· {plural(lines?.length ?? 0, "{n} line", "{n} lines")}</span>
        <CopyButton small text={() => lines?.map(({ text }) => text).join("\n") ?? ""} />
        <IconButton
          small
          icon={paused ? Play : Pause}
          label={paused ? t("Resume") : t("Pause")}
          onClick={() => setPaused(!paused)}
        />
      </div>
    </div>
  );
}
