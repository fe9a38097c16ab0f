import { useState } from "react";
import { agentName, api, getAgent, refresh, said, t, useApi } from "../../lib";
import { Badge, Button, Card, Field, FormDialog, List, Loaded, Notice, Row, type Tone, useAction } from "../../ui";
import { OwnGateway } from "../../ui/agents";
import { RestartHermes } from "../../ui/RestartHermes";

interface Person {
  id: string;
  name: string;
}

interface Platform {
  id: string;
  name: string;
  help: string;
  fields: { name: string; label: string; example: string; value: string; secret: boolean; optional: boolean }[];
  configured: boolean;
  state: string;
  message: string;
  allowed: string[];
  strangers: "ignored" | "pair" | "served";
  pending: Person[];
  approved: Person[];
}

const STATES: Record<string, [Tone, string]> = {
  off: ["neutral", t("Off")],
  connecting: ["accent", t("Connecting")],
  connected: ["ok", t("Connected")],
  failed: ["danger", t("Failed")],
};

const reload = () => refresh("messaging");

function PlatformCard(platform: Platform) {
  const { id, name, help, fields, configured, state, message, allowed, strangers, pending, approved } = platform;
  const path = `messaging/${id}`;
  const [dialog, setDialog] = useState<"edit" | "remove">();
  const close = () => setDialog(undefined);
  const pair = useAction((body: object) => api.post(`${path}/pairing`, body).then(reload));
  const [tone, word] = STATES[state] ?? ["warn", t("Waiting")];
  const answer = (label: string, action: string, user: string) => (
    <Button small disabled={pair.busy} onClick={() => pair.run({ action, user })}>
      {label}
    </Button>
  );
  const actions = (
    <>
      <Badge tone={tone}>{word}</Badge>
      <Button small onClick={() => setDialog("edit")}>
        {configured ? t("Edit") : t("Set up")}
      </Button>
      {configured && (
        <Button small variant="ghost" onClick={() => setDialog("remove")}>
          {t("Remove")}
        </Button>
      )}
    </>
  );
  const mend = state === "shared" ? <OwnGateway /> : state !== "stopped" && <RestartHermes />;
  const who = allowed.length
    ? t("Allowed: {users}", { users: allowed.join(", ") })
    : strangers === "pair"
      ? t("Write to the bot, and approve the request here.")
      : t("Only paired users are allowed.");
  const open = configured && strangers === "served";
  return (
    <Card title={said(name)} description={configured && !open && who} actions={actions}>
      {open && <Notice tone="warn">{t("The agent's .env lets anyone write here, and so run commands.")}</Notice>}
      {message && (
        <Notice tone={tone === "danger" ? tone : "warn"} actions={mend}>
          {said(message)}
        </Notice>
      )}
      {pending.length + approved.length > 0 && (
        <List>
          {pending.map((user) => (
            <Row key={user.id} title={user.name || user.id} subtitle={t("{id} asks to pair", { id: user.id })}>
              {answer(t("Approve"), "approve", user.id)}
              {answer(t("Deny"), "deny", user.id)}
            </Row>
          ))}
          {approved.map((user) => (
            <Row key={user.id} title={user.name || user.id} subtitle={t("{id} is paired", { id: user.id })}>
              {answer(t("Revoke"), "revoke", user.id)}
            </Row>
          ))}
        </List>
      )}
      {dialog === "edit" && (
        <FormDialog
          title={name}
          submit={t("Save")}
          onClose={close}
          onSubmit={(values) => api.put(path, values).then(reload)}
        >
          <Notice>{said(help)}</Notice>
          {fields.map(({ name, label, example, value, secret, optional }) => (
            <Field key={name} label={said(label)}>
              <input
                name={name}
                type={secret ? "password" : "text"}
                autoComplete={secret ? "new-password" : "off"}
                required={!optional}
                defaultValue={value}
                placeholder={secret && optional ? t("Saved. Type to replace it.") : example}
              />
            </Field>
          ))}
          <p className="muted small">
            {t("Separate users with commas. They can run commands through the agent. Saving restarts the gateway.")}
          </p>
        </FormDialog>
      )}
      {dialog === "remove" && (
        <FormDialog
          danger
          title={t("Remove {name}?", { name })}
          submit={t("Remove")}
          onClose={close}
          onSubmit={() => api.delete(path).then(reload)}
        >
          {t("Its credentials are deleted, and the gateway restarts.")}
        </FormDialog>
      )}
    </Card>
  );
}

export default function Messaging() {
  return (
    <>
      <p className="muted">{t("Talk to {name} from other apps.", { name: agentName(getAgent()) })}</p>
      <Loaded query={useApi<{ platforms: Platform[] }>("messaging")}>
        {({ platforms }) => platforms.map((platform) => <PlatformCard key={platform.id} {...platform} />)}
      </Loaded>
    </>
  );
}
