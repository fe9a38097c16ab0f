import { Activity } from "lucide-react";
import { useState } from "react";
import { chatHref, formatNumber, sourceName, t, useApi, withQuery } from "../../lib";
import { Badge, Button, Card, Dot, Empty, Loaded, Screen, Select, Time } from "../../ui";
import { amountText, type Spend } from "./Charts";

interface Session extends Spend {
  id: string;
  title: string;
  source: string;
  model: string | null;
  last_active: number;
  active: boolean;
  messages: number;
  tool_calls: number;
}

const PAGE = 50;
const MOST = 1000;
const COUNTS = [t("Messages"), t("Tool calls"), t("Tokens"), t("Cost")];

function Sessions({ title, sessions }: { title: string; sessions: Session[] }) {
  if (sessions.length === 0) return null;
  return (
    <Card title={title}>
      <table className="table dashboard-jobs">
        <thead>
          <tr>
            <th>{t("Session")}</th>
            {COUNTS.map((name) => (
              <th key={name} className="number">
                {name}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {sessions.map((one) => (
            <tr key={one.id}>
              <td>
                <a className="truncate" href={chatHref(one.id)}>
                  {one.title}
                </a>
                <span className="inline muted">
                  {one.active && <Dot tone="ok" label={t("Active")} />}
                  <Badge>{sourceName(one.source)}</Badge>
                  <span>{one.model}</span>
                  <Time time={one.last_active} />
                </span>
              </td>
              {[
                formatNumber(one.messages),
                formatNumber(one.tool_calls),
                amountText(one, "tokens"),
                amountText(one, "cost"),
              ].map((text, index) => (
                <td key={index} className="number" data-label={COUNTS[index]}>
                  {text}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </Card>
  );
}

export default function JobsScreen() {
  const [source, setSource] = useState("");
  const [limit, setLimit] = useState(PAGE);
  const query = useApi<{ sessions: Session[]; sources: string[]; more: boolean }>(
    withQuery("monitor", { source, limit }),
    { keepPreviousData: true },
  );
  const sources = ["", ...(query.data?.sources ?? [])].map((value) => ({
    value,
    label: sourceName(value) || t("All sources"),
  }));
  return (
    <Screen
      title={t("Jobs")}
      actions={<Select label={t("Origin")} value={source} options={sources} onChange={setSource} />}
    >
      <Loaded query={query}>
        {({ sessions, more }) => (
          <>
            {sessions.length === 0 && (
              <Empty icon={Activity} title={t("No sessions yet")} action={<Button href="#/">{t("New chat")}</Button>}>
                {t("Chats, scheduled jobs and subagents show up here as they run.")}
              </Empty>
            )}
            <Sessions title={t("Active")} sessions={sessions.filter(({ active }) => active)} />
            <Sessions title={t("Recent")} sessions={sessions.filter(({ active }) => !active)} />
            {more && limit < MOST && <Button onClick={() => setLimit(limit + PAGE)}>{t("Show more")}</Button>}
          </>
        )}
      </Loaded>
    </Screen>
  );
}
