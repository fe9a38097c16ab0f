import { named, t, useApi } from "../../lib";
import { Badge, Card, Dot, ErrorNotice, List, Loaded, Loading, Row } from "../../ui";

interface Toolset {
  name: string;
  label: string;
  enabled: boolean;
  configured: boolean;
  tools: string[];
}

export function Toolsets() {
  const query = useApi<{ toolsets: Toolset[]; pending: boolean; error: string | null }>("mcp/toolsets");
  const row = ({ name, label, enabled, configured, tools }: Toolset) => (
    <Row
      key={name}
      lead={<Dot tone={enabled ? (configured ? "ok" : "warn") : "neutral"} label={enabled ? t("On") : t("Off")} />}
      title={named(label.replace(/^[^\p{L}\p{N}]+/u, ""))}
      subtitle={tools.join(", ")}
    >
      {!(enabled && configured) && (
        <Badge tone={enabled ? "warn" : "neutral"}>{enabled ? t("Needs setup") : t("Off")}</Badge>
      )}
    </Row>
  );
  return (
    <Card title={t("Built-in toolsets")}>
      <Loaded query={query}>
        {({ toolsets, pending, error }) =>
          error ? (
            <ErrorNotice error={error} />
          ) : pending && !toolsets.length ? (
            <Loading />
          ) : (
            <List>{[true, false].flatMap((on) => toolsets.filter((toolset) => toolset.enabled === on).map(row))}</List>
          )
        }
      </Loaded>
    </Card>
  );
}
