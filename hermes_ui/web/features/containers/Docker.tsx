import { agentName, api, t, useApi } from "../../lib";
import { Badge, Button, Card, CopyButton, List, Loaded, Notice, Output, Row, useAction } from "../../ui";
import { useJob } from "../../ui/useJob";

interface Fleet {
  path: string;
  text: string | null;
  docker: boolean;
  job: string | null;
  containers: { agent: string; port: number; up: boolean }[];
}

function Controls({ path, text, docker, job, containers }: Fleet) {
  const { start, busy, output } = useJob(job);
  const write = useAction(() => api.post("containers"));
  return (
    <>
      <Card title={t("Run via Docker")} description={t("One container for each agent, with its port on loopback.")}>
        <p>
          {t(
            "Bringing them up stops the local gateways. An agent then sees only its own home: no spaces, and no sign-in or stored key of the default agent.",
          )}
        </p>
        {!docker && <Notice tone="warn">{t("Docker was not found on this machine.")}</Notice>}
        <div className="inline">
          <Button busy={write.busy} disabled={busy} onClick={write.run}>
            {t("Write the compose file")}
          </Button>
          <Button variant="primary" disabled={busy || !docker || !text} onClick={() => start("containers/up")}>
            {t("Bring up")}
          </Button>
          <Button disabled={busy || !docker || !text} onClick={() => start("containers/down")}>
            {t("Bring down")}
          </Button>
        </div>
        {output}
        {containers.length > 0 && (
          <List>
            {containers.map(({ agent, port, up }) => (
              <Row key={agent} title={agentName(agent)} subtitle={`127.0.0.1:${port}`}>
                <Badge tone={up ? "ok" : "warn"}>{up ? t("Ready") : t("No answer yet")}</Badge>
              </Row>
            ))}
          </List>
        )}
      </Card>
      {text && (
        <Card title="compose.yaml" description={path} actions={<CopyButton text={text} />}>
          <Output text={text} />
        </Card>
      )}
    </>
  );
}

export default function Docker() {
  return <Loaded query={useApi<Fleet>("containers")}>{(fleet) => <Controls {...fleet} />}</Loaded>;
}
