import { MessageSquare, Plus, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { agentName, api, DEFAULT_AGENT, named, navigate, refresh, said, t, useApi } from "../../lib";
import { Avatar, Badge, Button, Facts, Loaded, Menu, Screen, type Tone, useAction } from "../../ui";
import { StarterTeam } from "../../ui/agents";
import { Delete, NewAgent, Soul } from "./dialogs";

interface Agent {
  name: string;
  role: string;
  state: string;
  message: string;
  provider: string | null;
  model: string | null;
  /** That of its own gateway; null if the shared one serves it. */
  port: number | null;
  limited: boolean;
}

const STATES: Record<string, [Tone, string]> = {
  up: ["ok", t("Ready")],
  starting: ["accent", t("Starting")],
  down: ["neutral", t("Stopped")],
};

function AgentCard({ agent, show, close }: { agent: Agent; show: (dialog: ReactNode) => void; close: () => void }) {
  const { name, role, state, port } = agent;
  const [tone, word] = STATES[state] ?? ["warn", t("Not served")];
  const control = useAction((action: string) =>
    api.post(`agents/${name}/gateway`, { action }).then(() => refresh("agents")),
  );
  const custom = name !== DEFAULT_AGENT;
  const open = (section: string) => () => navigate(`#/settings/${section}?agent=${name}`);
  const items = [
    { label: t("Provider and model"), run: open("providers") },
    { label: t("Messaging"), run: open("messaging") },
    { label: t("Clone"), run: () => show(<NewAgent clone={name} onClose={close} />) },
    custom && {
      label: port ? t("Use the shared gateway") : t("Give it its own gateway"),
      hint: agent.limited ? t("On Hermes 0.19, its MCP servers and bots need one.") : undefined,
      run: () => control.run(port ? "share" : "own"),
    },
    custom && { label: t("Delete"), danger: true, run: () => show(<Delete name={name} onClose={close} />) },
  ];
  return (
    <section className="card agents-card" aria-label={agentName(name)}>
      <header className="inline">
        <Avatar agent={name} size={40} />
        <div className="grow">
          <h2 className="truncate">{agentName(name)}</h2>
          <p className="muted small truncate">{custom ? named(role) : t("The default agent")}</p>
        </div>
        <Badge tone={tone}>{word}</Badge>
      </header>
      <Facts
        items={[
          [t("Model"), agent.model ?? t("None yet")],
          [t("Provider"), agent.provider ?? t("None yet")],
          [t("Gateway"), port ? t("Port {port}", { port: String(port) }) : t("Shared")],
        ]}
      />
      {tone === "warn" && <p className="muted small">{said(agent.message)}</p>}
      <footer className="inline">
        <Button small icon={MessageSquare} href={`#/?agent=${name}`}>
          {t("Chat")}
        </Button>
        <Button small onClick={() => show(<Soul name={name} onClose={close} />)}>
          {"SOUL.md"}
        </Button>
        {(state !== "up" || (custom && port) || control.busy) && (
          <Button small busy={control.busy} onClick={() => control.run(state === "up" ? "stop" : "start")}>
            {state === "up" ? t("Stop") : tone === "warn" ? t("Restart") : t("Start")}
          </Button>
        )}
        <span className="grow" />
        <Menu small label={t("More about {name}", { name: agentName(name) })} items={items} />
      </footer>
    </section>
  );
}

export default function Agents() {
  const [dialog, show] = useState<ReactNode>();
  const close = () => show(null);
  const actions = (
    <>
      <Button variant="ghost" icon={Users} onClick={() => show(<StarterTeam onClose={close} />)}>
        {t("Starter team")}
      </Button>
      <Button variant="primary" icon={Plus} onClick={() => show(<NewAgent onClose={close} />)}>
        {t("New agent")}
      </Button>
    </>
  );
  return (
    <Screen title={t("Agents")} layout="wide" actions={actions}>
      <Loaded query={useApi<{ agents: Agent[] }>("agents")}>
        {({ agents }) => (
          <>
            <div className="agents-grid">
              {agents.map((agent) => (
                <AgentCard key={agent.name} agent={agent} show={show} close={close} />
              ))}
            </div>
            {agents.length < 2 && (
              <p className="muted">{t("Each agent has its own persona, memory and skills. Try the starter team.")}</p>
            )}
          </>
        )}
      </Loaded>
      {dialog}
    </Screen>
  );
}
