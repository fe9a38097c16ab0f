// What several features need of agents: their list, the choice of several, a gateway of one's own, the starter team.
import { Users } from "lucide-react";
import { useState } from "react";
import { agentName, api, getAgent, persisted, refresh, t, useApi } from "../../lib";
import { Avatar, Button, FormDialog, Switch, useAction } from "..";
import "./agents.css";

export const useAgentList = () => useApi<{ agents: { name: string; role: string }[] }>("agents?brief=1").data?.agents;

const useShown = persisted("shown-agents", { all: false, off: [] as string[] }, "tab");

/** `toggle` shows all agents, and `chips` then picks among them. `agents` is for the query of that name, or null. */
export function useShownAgents() {
  const { all, off } = useShown();
  const names = useAgentList()?.map(({ name }) => name) ?? [];
  const kept = names.filter((name) => !off.includes(name));
  const on = kept.length ? kept : names;
  const flip = (name: string) => useShown.setState({ off: names.filter((one) => on.includes(one) === (one === name)) });
  const toggle = names.length > 1 && (
    <Button variant="ghost" icon={Users} aria-pressed={all} onClick={() => useShown.setState({ all: !all })}>
      {t("All agents")}
    </Button>
  );
  const chips = all && toggle && (
    <div className="inline agent-toggles">
      {names.map((name) => (
        <Button small key={name} aria-pressed={on.includes(name)} onClick={() => flip(name)}>
          <Avatar agent={name} size={16} /> {agentName(name)}
        </Button>
      ))}
    </div>
  );
  return { agents: chips ? on.join() : null, toggle, chips };
}

/** A button that takes the chosen agent off the shared gateway. */
export function OwnGateway() {
  const move = useAction(() => api.post(`agents/${getAgent()}/gateway`, { action: "own" }).then(() => refresh(null)));
  return (
    <Button small busy={move.busy} onClick={move.run}>
      {t("Give it its own gateway")}
    </Button>
  );
}

export function StarterTeam({ onClose }: { onClose: () => void }) {
  const [schedule, setSchedule] = useState(false);
  const submit = () => api.post("starter-team", { schedule }).then(() => refresh("agents"));
  return (
    <FormDialog title={t("Starter team")} submit={t("Set up the team")} onSubmit={submit} onClose={onClose}>
      <div className="agent-starters">
        {Object.entries({
          sage: t("Workflow manager"),
          luna: t("Research"),
          pixel: t("Product UX"),
          byte: t("Backend"),
          pip: t("QA and release"),
          nova: t("DevOps"),
        }).map(([name, role]) => (
          <div key={name}>
            <Avatar agent={name} size={36} />
            <strong>{agentName(name)}</strong>
            <span className="muted small">{role}</span>
          </div>
        ))}
      </div>
      <p className="muted">
        {t("Each gets a persona, its own memory and your providers. Agents that exist are left as they are.")}
      </p>
      <Switch
        checked={schedule}
        onChange={setSchedule}
        label={t("Add the baseline schedule")}
        hint={t(
          "Sage's briefing on weekdays at 08:30, and a weekly check-in by each of the others. These spend tokens.",
        )}
      />
    </FormDialog>
  );
}
