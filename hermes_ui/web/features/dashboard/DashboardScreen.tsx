import { ChartColumn, Coins, Hash, type LucideIcon, MessageSquare, MessagesSquare, Wrench } from "lucide-react";
import { type ReactNode, useState } from "react";
import { formatCompact, formatDuration, formatNumber, plural, sourceName, t, useApi, useNow } from "../../lib";
import { Badge, Button, Card, Empty, Facts, Loaded, Screen, Segmented } from "../../ui";
import { amount, amountText, Days, type Measure, Ranking, type Spend } from "./Charts";

type Named = Spend & { name: string };

interface Usage {
  totals: Spend & { sessions: number; messages: number; tool_calls: number };
  days: (Spend & { time: number })[];
  models: Named[];
  sources: Named[];
  tools: { name: string; count: number }[];
}

interface SetupData {
  model: string | null;
  provider: string;
  version: string | null;
  started: number | null;
  toolsets: string[];
  config: Record<string, string>;
}

const PERIODS = [7, 30, 90].map((n) => ({ value: String(n), label: plural(n, "{n} day", "{n} days") }));
const MEASURES = [
  { value: "tokens", label: t("Tokens") },
  { value: "cost", label: t("Cost") },
] as const;

/** When each of the last days began here, in epoch seconds. */
function midnights(count: number): number[] {
  const now = new Date();
  return Array.from(
    { length: count },
    (_, back) => +new Date(now.getFullYear(), now.getMonth(), now.getDate() - back) / 1000,
  );
}

function Stat(props: { label: string; value: ReactNode; hint?: ReactNode; icon?: LucideIcon }) {
  return (
    <div className="card stat">
      <span className="stat-label">
        {props.icon && <props.icon size="1.1em" />}
        {props.label}
      </span>
      <strong>{props.value}</strong>
      {props.hint && <span className="muted small">{props.hint}</span>}
    </div>
  );
}

function Figures({ usage, measure }: { usage: Usage; measure: Measure }) {
  const { totals } = usage;
  const ranked = (rows: Named[]) =>
    rows.map((row) => ({ name: row.name, value: amount(row, measure), text: amountText(row, measure) }));
  if (!totals.sessions) {
    return (
      <Empty
        icon={ChartColumn}
        title={t("No sessions in this period")}
        action={<Button href="#/">{t("New chat")}</Button>}
      >
        {t("Chats from here, the CLI, messaging apps and scheduled jobs are all counted.")}
      </Empty>
    );
  }
  return (
    <>
      <div className="stats">
        <Stat icon={MessagesSquare} label={t("Sessions")} value={formatNumber(totals.sessions)} />
        <Stat icon={MessageSquare} label={t("Messages")} value={formatNumber(totals.messages)} />
        <Stat icon={Wrench} label={t("Tool calls")} value={formatNumber(totals.tool_calls)} />
        <Stat
          icon={Hash}
          label={t("Tokens")}
          value={amountText(totals, "tokens")}
          hint={t("{input} in, {output} out", {
            input: formatCompact(totals.input),
            output: formatCompact(totals.output),
          })}
        />
        <Stat
          icon={Coins}
          label={t("Cost")}
          value={amountText(totals, "cost")}
          hint={
            totals.unpriced
              ? t("{n} tokens have no price", { n: formatCompact(totals.unpriced) })
              : t("Hermes's estimate")
          }
        />
      </div>
      <Days days={usage.days} measure={measure} />
      <div className="grid">
        <Ranking title={t("By model")} rows={ranked(usage.models)} />
        <Ranking
          title={t("By source")}
          rows={ranked(usage.sources.map((row) => ({ ...row, name: sourceName(row.name) })))}
        />
        <Ranking
          title={t("Most-used tools")}
          rows={usage.tools.map(({ name, count }) => ({ name, value: count, text: formatNumber(count) }))}
        />
      </div>
    </>
  );
}

function Setup({ model, provider, version, started, toolsets, config }: SetupData) {
  const now = useNow(30_000);
  const capabilities = (
    <span className="inline">
      {toolsets.map((name) => (
        <Badge key={name}>{name}</Badge>
      ))}
    </span>
  );
  const edit = (
    <Button small href="#/settings/hermes">
      {t("Edit")}
    </Button>
  );
  return (
    <div className="grid">
      <Card title="Hermes">
        <Facts
          items={[
            [t("Model"), model],
            [t("Provider"), provider],
            [t("Version"), version ?? t("Not running")],
            [t("Uptime"), started && formatDuration(now - started)],
            [t("Capabilities"), toolsets.length ? capabilities : null],
          ]}
        />
      </Card>
      <Card title={t("Configuration")} actions={edit} className="dashboard-config">
        <Facts items={Object.entries(config)} />
      </Card>
    </div>
  );
}

export default function DashboardScreen() {
  const [period, setPeriod] = useState("30");
  const [measure, setMeasure] = useState<Measure>("tokens");
  const usage = useApi<Usage>(`dashboard/usage?days=${midnights(Number(period))}`, { keepPreviousData: true });
  const setup = useApi<SetupData>("dashboard/setup");
  return (
    <Screen title={t("Dashboard")} layout="wide">
      <div className="inline dashboard-controls">
        <Segmented label={t("Period")} value={period} options={PERIODS} onChange={setPeriod} />
        <Segmented label={t("Measure")} value={measure} options={MEASURES} onChange={setMeasure} />
      </div>
      <Loaded query={usage}>{(data) => <Figures usage={data} measure={measure} />}</Loaded>
      <Loaded query={setup}>{(data) => <Setup {...data} />}</Loaded>
    </Screen>
  );
}
