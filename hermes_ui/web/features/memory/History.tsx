import { Undo2 } from "lucide-react";
import { api, t, useApi } from "../../lib";
import { attempt, Badge, Card, IconButton, Loaded, Time } from "../../ui";

interface Change {
  id: number;
  time: number;
  author: "you" | "hermes";
  learned: string[];
  forgot: string[];
}

export function History({ target }: { target: string }) {
  const path = `memory/${target}/history`;
  const query = useApi<{ changes: Change[] }>(path);
  const item = (one: Change) => (
    <li key={one.id}>
      <div className="grow">
        <div className="inline muted small">
          <Badge tone={one.author === "you" ? "neutral" : "accent"}>{one.author === "you" ? t("You") : "Hermes"}</Badge>
          <Time time={one.time} />
          {!one.learned.length && !one.forgot.length && t("Reordered")}
        </div>
        {one.forgot.map((entry) => (
          <p key={entry} className="memory-forgot">
            <b>{t("Forgot")}</b> <bdi>{entry}</bdi>
          </p>
        ))}
        {one.learned.map((entry) => (
          <p key={entry} className="memory-learned">
            <b>{t("Learned")}</b> <bdi>{entry}</bdi>
          </p>
        ))}
      </div>
      <IconButton
        icon={Undo2}
        label={t("Undo this change")}
        onClick={() => attempt(() => api.post(`${path}/${one.id}/undo`))}
      />
    </li>
  );
  return (
    <Card
      title={t("History")}
      description={t("What was learned and forgotten. Undoing one change keeps the later ones.")}
    >
      <Loaded query={query}>
        {({ changes }) =>
          changes.length ? (
            <ul className="memory-entries">{changes.map(item)}</ul>
          ) : (
            <p className="muted">{t("No changes yet.")}</p>
          )
        }
      </Loaded>
    </Card>
  );
}
