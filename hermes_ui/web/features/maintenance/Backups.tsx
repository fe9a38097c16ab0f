import { Download } from "lucide-react";
import { api, formatBytes, formatDate, t, useApi } from "../../lib";
import { Button, Card, CopyButton, List, Loaded, Row, withCode } from "../../ui";
import { useJob } from "../../ui/useJob";

export function Backups() {
  const query = useApi<{ backups: { name: string; time: number; size: number; path: string | null }[] }>("backups");
  const { start, busy, output } = useJob(null, { brief: true });
  return (
    <Card
      title={t("Backups")}
      description={withCode(t("Of all agents. The newest three are kept. Restore one with `hermes import`."))}
      actions={
        <Button busy={busy} onClick={() => start("backups")}>
          {t("Back up now")}
        </Button>
      }
    >
      <p className="muted small">
        {t(
          "The download has your chats, memory, skills, scheduled jobs and Hermes UI's data, with anything written in them. It leaves out keys, sign-ins, paired devices and logs. The complete archive, with those, stays on the server.",
        )}
      </p>
      {output}
      <Loaded query={query}>
        {({ backups }) =>
          backups.length > 0 && (
            <List label={t("Backups")}>
              {backups.map(({ name, time, size, path }) => (
                <Row key={name} title={`${formatDate(time)} · ${formatBytes(size)}`} subtitle={path}>
                  {path && <CopyButton label={t("Copy the complete archive's path")} text={path} />}
                  <Button small download icon={Download} href={api.url(`backups/${name}`)}>
                    {t("Download")}
                  </Button>
                </Row>
              ))}
            </List>
          )
        }
      </Loaded>
    </Card>
  );
}
