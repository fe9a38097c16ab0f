import {
  AlarmClock,
  Bot,
  CircleAlert,
  Cog,
  ListTodo,
  type LucideIcon,
  MessageSquare,
  ShieldAlert,
  SquareKanban,
  Wrench,
} from "lucide-react";
import { useState } from "react";
import { type Approval, agentName, chatHref, said, t, useApi, useCramped, useDebounced, withQuery } from "../../lib";
import { Badge, Button, Dot, Empty, Loaded, Screen, SearchBox, Select, Tabs, Time, type Tone } from "../../ui";
import { useShownAgents } from "../../ui/agents";
import { ApprovalCard } from "../../ui/approval";
import "./tasks.css";

const COLUMNS = {
  backlog: [t("Backlog"), "neutral", t("Pending todos wait here.")],
  active: [t("Active"), "accent", t("Nothing is running.")],
  needs_you: [t("Needs You"), "warn", t("No approvals or failures.")],
  done: [t("Done"), "ok", t("Finished work stays for 2 hours.")],
} satisfies Record<string, [string, Tone, string]>;

const KINDS = {
  todo: [t("Todo"), ListTodo],
  turn: [t("Reply"), MessageSquare],
  tool: [t("Tool"), Wrench],
  subagent: [t("Subagent"), Bot],
  process: [t("Process"), Cog],
  follow_up: [t("Follow-up"), AlarmClock],
  approval: [t("Approval"), ShieldAlert],
  failure: [t("Failure"), CircleAlert],
} satisfies Record<string, [string, LucideIcon]>;

type Column = keyof typeof COLUMNS;

interface Task {
  id: string;
  status: Column;
  kind: keyof typeof KINDS;
  title: string;
  detail: string;
  time: number;
  agent: string;
  session_id: string;
  chat: string;
  /** Its message's row in state.db; null while the reply is still at the chat's end. */
  row: number | null;
  stream_id?: string;
  approval?: Approval;
}

interface Board {
  tasks: Task[];
  chats: { id: string; title: string }[];
}

const ORDER = Object.keys(COLUMNS) as Column[];

const choices = (all: string, named: [string, string][]) =>
  [["", all] as const, ...named].map(([value, label]) => ({ value, label }));
const labels = (table: Record<string, [string, ...unknown[]]>) =>
  Object.entries(table).map(([value, [label]]): [string, string] => [value, label]);

function TaskCard({
  named,
  agent,
  kind,
  title,
  detail,
  time,
  session_id,
  chat,
  row,
  stream_id,
  approval,
}: Task & { named: boolean }) {
  const [label, Icon] = KINDS[kind];
  const quoted = kind === "tool" || (kind === "subagent" && !detail.startsWith("Failed."));
  return (
    <li className="card tasks-card" data-kind={kind}>
      <a href={withQuery(chatHref(session_id), { row, agent: named ? agent : null })}>
        <span className="tasks-meta">
          <Icon size="1.1em" />
          <span className="grow">{named ? `${agentName(agent)} · ${label}` : label}</span>
          <Time time={time} />
        </span>
        <strong dir="auto">{title}</strong>
        {detail && <small dir="auto">{quoted ? detail : said(detail)}</small>}
        {chat !== title && <span className="tasks-chat truncate">{chat}</span>}
      </a>
      {approval && <ApprovalCard stream_id={stream_id} approval={approval} />}
    </li>
  );
}

function Columns({ tasks, only, named }: { tasks: Task[]; only: string; named: boolean }) {
  const cramped = useCramped();
  const [tab, setTab] = useState<Column>();
  const within = (column: Column) => tasks.filter(({ status }) => status === column);
  const urgent = (["needs_you", "active", "backlog"] as const).find((column) => within(column).length) ?? "done";
  const shown = cramped ? [tab ?? urgent] : ORDER.filter((column) => !only || column === only);
  const count = (column: Column) => (
    <Badge tone={within(column).length ? COLUMNS[column][1] : "neutral"}>{within(column).length}</Badge>
  );
  const tabs = ORDER.map((value) => ({ value, label: COLUMNS[value][0], extra: count(value) }));
  return (
    <>
      {cramped && <Tabs label={t("Status")} value={tab ?? urgent} options={tabs} onChange={setTab} />}
      <div className="tasks-board">
        {shown.map((column) => (
          <section key={column} aria-label={COLUMNS[column][0]}>
            <h2 className="inline" hidden={cramped}>
              <Dot tone={COLUMNS[column][1]} />
              {COLUMNS[column][0]}
              {count(column)}
            </h2>
            <ul>
              {within(column).map((task) => (
                <TaskCard key={task.agent + task.id} named={named} {...task} />
              ))}
              {within(column).length === 0 && <li className="tasks-none">{COLUMNS[column][2]}</li>}
            </ul>
          </section>
        ))}
      </div>
    </>
  );
}

const NO_FILTER = { q: "", chat: "", kind: "", status: "" };

export default function TasksScreen() {
  const [filter, setFilter] = useState(NO_FILTER);
  const { agents, toggle, chips } = useShownAgents();
  const query = useApi<Board>(withQuery("tasks", { ...useDebounced(filter), agents }), { keepPreviousData: true });
  const bind = (name: keyof typeof filter) => ({
    value: filter[name],
    onChange: (value: string) => setFilter({ ...filter, [name]: value }),
  });
  const chats = (query.data?.chats ?? []).map(({ id, title }): [string, string] => [id, title]);
  const empty = Object.values(filter).some(Boolean) ? (
    <Empty
      title={t("No task matches")}
      action={<Button onClick={() => setFilter(NO_FILTER)}>{t("Clear filters")}</Button>}
    />
  ) : (
    <Empty icon={SquareKanban} title={t("Nothing on the board")} action={<Button href="#/">{t("New chat")}</Button>}>
      {t("Give Hermes some work. Its todos, subagents, running tools and questions appear here by themselves.")}
    </Empty>
  );
  return (
    <Screen title={t("Tasks")} layout="fill" className="tasks" actions={toggle}>
      <div className="tasks-filters">
        <SearchBox label={t("Search tasks")} {...bind("q")} />
        <Select label={t("Chat")} options={choices(t("All chats"), chats)} {...bind("chat")} />
        <Select label={t("Kind")} options={choices(t("All kinds"), labels(KINDS))} {...bind("kind")} />
        {(!useCramped() || filter.status) && (
          <Select label={t("Status")} options={choices(t("Any status"), labels(COLUMNS))} {...bind("status")} />
        )}
        {chips}
      </div>
      <Loaded query={query}>
        {({ tasks }) => (tasks.length ? <Columns tasks={tasks} only={filter.status} named={agents !== null} /> : empty)}
      </Loaded>
    </Screen>
  );
}
