import { Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, plural, said, t } from "../../lib";
import {
  attempt,
  Badge,
  Button,
  FormDialog,
  Heading,
  IconButton,
  Notice,
  Switch,
  type Tone,
  toast,
  useAction,
} from "../../ui";
import { OwnGateway } from "../../ui/agents";
import { RestartHermes } from "../../ui/RestartHermes";
import { type Definition, serverPath } from "./ServerForm";

const STATUSES = {
  connected: ["ok", t("Connected")],
  not_loaded: ["warn", t("Not loaded")],
  checking: ["accent", t("Checking")],
  failed: ["danger", t("Failed")],
  disabled: ["neutral", t("Disabled")],
} satisfies Record<string, [Tone, string]>;
export interface Server extends Definition {
  enabled: boolean;
  status: keyof typeof STATUSES;
  detail: string;
  needs_gateway: boolean;
  testing: boolean;
  tools: { name: string; description: string }[];
}

export type Edit = (server: Definition) => void;

export function ServerCard({ server, edit }: { server: Server; edit: Edit }) {
  const [removing, setRemoving] = useState(false);
  const { name, status, tools } = server;
  const path = serverPath(name);
  const test = useAction(async () => {
    const found = await api.post<Server & { test_error: string | null }>(`${path}/test`);
    if (found.test_error) toast.error(found.test_error);
    else
      toast(plural(found.tools.length, "{name} answered, with {n} tool", "{name} answered, with {n} tools", { name }));
  });
  return (
    <section className="card" aria-label={name}>
      <Heading title={name} state={<Badge tone={STATUSES[status][0]}>{STATUSES[status][1]}</Badge>}>
        <Switch
          bare
          label={t("Enabled")}
          checked={server.enabled}
          onChange={(enabled) => attempt(() => api.patch(path, { enabled }))}
        />
        <Button busy={test.busy || server.testing} onClick={test.run}>
          {t("Test")}
        </Button>
        <IconButton icon={Pencil} label={t("Edit server")} onClick={() => edit(server)} />
        <IconButton icon={Trash2} label={t("Remove server")} onClick={() => setRemoving(true)} />
      </Heading>
      <div className="mono muted small mcp-address">{server.url ?? server.command}</div>
      {server.detail && (
        <Notice
          tone={STATUSES[status][0]}
          actions={server.needs_gateway ? <OwnGateway /> : status === "not_loaded" && <RestartHermes />}
        >
          {said(server.detail)}
        </Notice>
      )}
      {tools.length > 0 && (
        <details className="mcp-tools">
          <summary>{plural(tools.length, "{n} tool", "{n} tools")}</summary>
          <dl>
            {tools.map((tool) => (
              <div key={tool.name}>
                <dt className="mono">{tool.name}</dt>
                <dd className="muted">{tool.description}</dd>
              </div>
            ))}
          </dl>
        </details>
      )}
      {removing && (
        <FormDialog
          danger
          title={t("Remove {name}?", { name })}
          submit={t("Remove")}
          onSubmit={() => api.delete(path)}
          onClose={() => setRemoving(false)}
        >
          {t("Its settings and keys are deleted. To keep them, switch it off instead.")}
        </FormDialog>
      )}
    </section>
  );
}
