import { useState } from "react";
import { agentName, api, chatHref, DEFAULT_AGENT, named, navigate, t, useApi } from "../../lib";
import { Avatar, Badge, Field, FormDialog, Select } from "../../ui";
import type { Channel, Plan, Team } from "./model";

interface PickerProps {
  members: string[];
  onChange: (members: string[]) => void;
  /** Also offers those of the starter team that do not exist yet. */
  starters?: boolean;
}

export function MemberPicker({ members, onChange, starters }: PickerProps) {
  const { data } = useApi<{ agents: { name: string; role: string }[]; starters: string[] }>("agents");
  const missing = (starters && data?.starters) || [];
  const agents = [...(data?.agents ?? []), ...missing.map((name) => ({ name, role: t("Will be set up") }))];
  return (
    <fieldset className="teams-picker">
      <legend>{t("Members, in speaking order")}</legend>
      {agents.map(({ name, role }) => {
        const place = members.indexOf(name) + 1;
        return (
          <label key={name} className="menu-item">
            <input
              type="checkbox"
              aria-label={agentName(name)}
              checked={place > 0}
              onChange={() => onChange(place ? members.filter((other) => other !== name) : [...members, name])}
            />
            <Avatar agent={name} size={24} />
            {agentName(name)}
            <span className="grow truncate muted small">
              {name === DEFAULT_AGENT ? t("The default agent") : named(role)}
            </span>
            {place > 0 && <Badge>{place}</Badge>}
          </label>
        );
      })}
      {agents.length === 1 && <a href="#/agents">{t("Add more agents first")}</a>}
    </fieldset>
  );
}

/** Makes a team from a plan, and without one a channel. */
export function Create({ plan, onClose }: { plan: Plan | null; onClose: () => void }) {
  const [members, setMembers] = useState(plan?.members ?? []);
  const [manager = ""] = members;

  async function save(values: object) {
    const made = await api.post<Channel & Team>(plan ? "teams" : "channels", { ...values, members, manager });
    navigate(chatHref(made.channel ?? made.id));
  }

  return (
    <FormDialog title={plan ? t("New team") : t("New channel")} submit={t("Create")} onSubmit={save} onClose={onClose}>
      <Field label={t("Name")}>
        <input name="name" required maxLength={60} defaultValue={plan?.name} />
      </Field>
      {plan && (
        <Field label={t("Goal")}>
          <textarea name="goal" required rows={2} maxLength={2000} defaultValue={plan.goal} />
        </Field>
      )}
      <MemberPicker members={members} onChange={setMembers} starters={!!plan} />
      {plan && manager && (
        <Field
          label={t("Project manager")}
          hint={t("Speaks first, and writes a standup at 09:00 on weekdays, which spends tokens.")}
        >
          <Select
            value={manager}
            options={members.map((value) => ({ value, label: agentName(value) }))}
            onChange={(first) => setMembers([...new Set([first, ...members])])}
          />
        </Field>
      )}
    </FormDialog>
  );
}
