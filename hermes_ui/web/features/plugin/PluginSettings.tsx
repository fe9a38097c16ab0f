import { Brain, FolderOpen, Gauge, Navigation, RefreshCw } from "lucide-react";
import { api, said, t } from "../../lib";
import { Badge, Button, Card, List, Loaded, Notice, Row, Switch, useAction } from "../../ui";
import { explain, type Plugin, STEPS, usePlugin } from "./state";

const LABELS = { missing: t("Not installed"), outdated: t("Update"), restart: t("Not loaded"), active: t("Active") };

const GIFTS = [
  { icon: FolderOpen, title: t("A folder for each chat"), subtitle: t("Tools work in the chat's space.") },
  { icon: Brain, title: t("Live reasoning"), subtitle: t("Word by word. Needs Hermes 0.22.") },
  { icon: RefreshCw, title: t("Provider retries"), subtitle: t("Shown as they happen.") },
  { icon: Navigation, title: t("Steering"), subtitle: t("For Hermes 0.19; 0.22 has its own.") },
  { icon: Gauge, title: t("Context size"), subtitle: t("Updated after each model call.") },
];

export default function PluginSettings() {
  const { query, advance } = usePlugin();
  const remove = useAction(async () => query.mutate(await api.delete<Plugin>("plugin")));
  const turn = useAction(async (name: string, on: boolean) =>
    query.mutate(await api.post<Plugin>("plugin", { [name]: on })),
  );
  return (
    <Loaded query={query}>
      {({ state, switches }) => (
        <Card
          title={t("Hermes plugin")}
          description={t("It runs inside Hermes and touches only this UI's chats. Chat works without it.")}
          actions={<Badge tone={state === "active" ? "ok" : "neutral"}>{LABELS[state]}</Badge>}
        >
          <List>
            {GIFTS.map((gift) => (
              <Row key={gift.title} {...gift} />
            ))}
          </List>
          {switches.map(({ name, help, on }) => (
            <Switch key={name} label={said(help)} checked={on} onChange={(value) => turn.run(name, value)} />
          ))}
          {state === "restart" && <Notice title={STEPS.restart.title}>{explain(state)}</Notice>}
          <div className="inline">
            {STEPS[state].action && (
              <Button variant="primary" busy={advance.busy} onClick={() => advance.run()}>
                {STEPS[state].action}
              </Button>
            )}
            {state !== "missing" && (
              <Button busy={remove.busy} onClick={() => remove.run()}>
                {t("Remove plugin")}
              </Button>
            )}
          </div>
        </Card>
      )}
    </Loaded>
  );
}
