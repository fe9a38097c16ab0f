import { type Edit, type Server, ServerCard } from "./ServerCard";
import { Toolsets } from "./Toolsets";
import "./mcp.css";
import { Plug, Plus } from "lucide-react";
import { useState } from "react";
import { said, t, useApi } from "../../lib";
import { Badge, Button, Card, Empty, ErrorNotice, Loaded, Screen, type Tone, withCode } from "../../ui";
import { type Definition, ServerForm } from "./ServerForm";

const EXTRACTORS = {
  scrapling: ["ok", t("Scrapling Active")],
  fallback: ["info", t("Hermes Fallback")],
  off: ["warn", t("Off")],
} satisfies Record<string, [Tone, string]>;

/** Without its `ai` extra, Scrapling has no `mcp` command. */
const SCRAPLING = "uvx --from 'scrapling[ai]' scrapling mcp";

function WebExtract({ edit }: { edit: Edit }) {
  const { data } = useApi<{ state: keyof typeof EXTRACTORS; server: string | null; detail: string }>("mcp/web-extract");
  return (
    <Card
      title={t("Web Extract")}
      actions={data && <Badge tone={EXTRACTORS[data.state][0]}>{EXTRACTORS[data.state][1]}</Badge>}
    >
      <p className="muted">{data && withCode(said(data.detail))}</p>
      {data && !data.server && (
        <div className="inline">
          <Button icon={Plus} onClick={() => edit({ name: "scrapling", command: SCRAPLING })}>
            {t("Add Scrapling")}
          </Button>
          <span className="muted small">{withCode(t("Runs `uvx scrapling mcp`, with its `ai` extra."))}</span>
        </div>
      )}
    </Card>
  );
}

export default function Mcp() {
  const query = useApi<{ servers: Server[]; problem: string | null }>("mcp");
  const [editing, edit] = useState<Definition>();
  const add = (
    <Button variant="primary" icon={Plus} onClick={() => edit({ name: "", command: "" })}>
      {t("Add server")}
    </Button>
  );
  return (
    <Screen title={t("MCP")} layout="wide" actions={add}>
      <div className="mcp">
        <div className="stack">
          <Loaded query={query}>
            {({ servers, problem }) =>
              problem ? (
                <ErrorNotice error={problem} />
              ) : servers.length ? (
                servers.map((server) => <ServerCard key={server.name} server={server} edit={edit} />)
              ) : (
                <Empty icon={Plug} title={t("No MCP servers yet")}>
                  {t("Add one to give Hermes more tools: a database, a tracker, a scraper.")}
                </Empty>
              )
            }
          </Loaded>
        </div>
        <div className="stack">
          <WebExtract edit={edit} />
          <Toolsets />
        </div>
      </div>
      {editing && <ServerForm server={editing} onClose={() => edit(undefined)} />}
    </Screen>
  );
}
