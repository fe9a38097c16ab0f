import { Hash, Plus, Trash2, Users } from "lucide-react";
import { type ReactNode, useState } from "react";
import { agentName, api, chatHref, named, navigate, t, useApi } from "../../lib";
import { Avatar, attempt, Badge, Button, Card, Empty, FormDialog, IconButton, Loaded, Screen } from "../../ui";
import { Create } from "./forms";
import type { Channel, Plan, Team } from "./model";

const open = (team: Team) =>
  attempt(async () => navigate(chatHref((await api.post<Channel>(`teams/${team.id}/channel`)).id)));

function PlanCard({ plan, actions, children }: { plan: Plan; actions?: ReactNode; children: ReactNode }) {
  return (
    <Card className="teams-card" title={plan.name} description={plan.goal} actions={actions}>
      <div className="inline">
        {plan.members.map((member, at) => (
          <span key={member} className="teams-member">
            <Avatar agent={member} size={22} />
            {agentName(member)}
            {at === 0 && <Badge>{t("Manager")}</Badge>}
          </span>
        ))}
      </div>
      {children}
    </Card>
  );
}

export default function Teams() {
  const query = useApi<{ teams: Team[]; templates: Plan[] }>("teams");
  const [plan, setPlan] = useState<Plan | null>();
  const [doomed, setDoomed] = useState<Team>();
  const actions = (
    <>
      <Button variant="ghost" icon={Hash} onClick={() => setPlan(null)}>
        {t("New channel")}
      </Button>
      <Button variant="primary" icon={Plus} onClick={() => setPlan({ name: "", goal: "", members: [] })}>
        {t("New team")}
      </Button>
    </>
  );
  return (
    <Screen title={t("Teams")} actions={actions}>
      <Loaded query={query}>
        {({ teams, templates }) => (
          <>
            {teams.length === 0 && (
              <Empty icon={Users} title={t("No teams yet")}>
                {t("A team is agents with one goal, a manager and a channel, where they answer you in turn.")}{" "}
                {t("Start from a template, or make your own.")}
              </Empty>
            )}
            {teams.map((team) => (
              <PlanCard
                key={team.id}
                plan={team}
                actions={<IconButton icon={Trash2} label={t("Delete")} onClick={() => setDoomed(team)} />}
              >
                <div className="inline">
                  <Button icon={Hash} onClick={() => open(team)}>
                    {t("Open channel")}
                  </Button>
                  <Button variant="ghost" href={`#/cron?agent=${team.manager}`}>
                    {t("Standups")}
                  </Button>
                </div>
              </PlanCard>
            ))}
            <h2 className="teams-heading">{t("Templates")}</h2>
            <div className="grid">
              {templates
                .map((one) => ({ ...one, name: named(one.name), goal: named(one.goal) }))
                .map((template) => (
                  <PlanCard key={template.name} plan={template}>
                    <Button onClick={() => setPlan(template)}>{t("Use template")}</Button>
                  </PlanCard>
                ))}
            </div>
          </>
        )}
      </Loaded>
      {plan !== undefined && <Create plan={plan} onClose={() => setPlan(undefined)} />}
      {doomed && (
        <FormDialog
          danger
          title={t("Delete {name}?", { name: doomed.name })}
          submit={t("Delete")}
          onSubmit={() => api.delete(`teams/${doomed.id}`)}
          onClose={() => setDoomed(undefined)}
        >
          {t("Its channel with all messages, its standups and its delegation skill go too. The agents stay.")}
        </FormDialog>
      )}
    </Screen>
  );
}
