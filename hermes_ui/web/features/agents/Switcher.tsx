import { Bot } from "lucide-react";
import { useEffect } from "react";
import { agentName, DEFAULT_AGENT, getRoute, href, navigate, t, useAgent, useCramped, useSaid } from "../../lib";
import { Avatar, Menu } from "../../ui";
import { useAgentList } from "../../ui/agents";
import "./agents.css";

/** Stays on the screen, but leaves the open chat, skill or job, which belongs to the agent before. */
function switchTo(agent: string, replace = false) {
  const { screen, rest } = getRoute();
  const place = href(screen, ...(screen === "settings" || rest[0] === "calendar" ? rest : []));
  navigate(`${place}?agent=${agent}`, { replace });
}

export function Switcher() {
  const current = useAgent();
  const agents = useAgentList();
  const cramped = useCramped();
  const gone = agents?.every(({ name }) => name !== current);
  useEffect(() => {
    if (gone) switchTo(DEFAULT_AGENT, true);
  }, [gone]);
  const named = useSaid("named");
  if (!agents || agents.length < 2) return null;
  return (
    <Menu
      label={t("Agent: {name}", { name: agentName(current) })}
      className="agents-switcher"
      text={
        <>
          <Avatar agent={current} size={22} />
          {!cramped && agentName(current)}
        </>
      }
      items={[
        ...agents.map(({ name, role }) => ({
          label: agentName(name),
          hint: name === DEFAULT_AGENT ? t("The default agent") : named(role).slice(0, 40),
          checked: name === current,
          run: () => name !== current && switchTo(name),
        })),
        { label: t("Manage agents"), icon: Bot, section: true, run: () => navigate("#/agents") },
      ]}
    />
  );
}
