import { formatCompact, formatPercent, plural, t, useApi, useChatId, useConnection, withQuery } from "../../lib";
import { Badge, Dot, Meter, type Tone } from "../../ui";
import { Feedback } from "./Feedback";
import "./status.css";

interface ChatState {
  context: { tokens: number | null; window: number | null };
  settings: { model?: string | null };
  can: Record<string, boolean | undefined>;
}

const ABILITIES = { steer: t("Steer"), model: t("Model switch"), live_reasoning: t("Live reasoning") };

function useLink(gateway: string | undefined): [Tone, string] {
  const connection = useConnection();
  if (connection === "offline") return ["danger", t("Offline")];
  if (connection !== "online" || !gateway || gateway === "starting") return ["warn", t("Connecting…")];
  return gateway === "up" ? ["ok", t("Connected")] : ["danger", t("Hermes is down")];
}

export function StatusBar() {
  const gateway = useApi<{ state: string; model: string | null; version: string | null }>("gateway").data;
  const status = useApi<{ version: string; update: boolean; memories: number; chats: number }>("status").data;
  const chat = useApi<ChatState>(withQuery("chat/state", { session_id: useChatId() })).data;
  const [tone, link] = useLink(gateway?.state);
  const model = chat?.settings.model || gateway?.model;
  const { tokens, window: size } = chat?.context ?? {};
  return (
    <div className="status-items">
      <a href="#/health">
        <Dot tone={tone} />
        {link}
      </a>
      {model && <a href="#/settings/providers">{model}</a>}
      <span>
        {Object.entries(ABILITIES).map(([name, label]) => chat?.can[name] && <Badge key={name}>{label}</Badge>)}
      </span>
      <span className="grow" />
      {tokens ? (
        <span>
          {size && <Meter value={tokens} max={size} label={t("Context pressure")} />}
          {t("{figure} context", { figure: size ? formatPercent(tokens / size) : formatCompact(tokens) })}
        </span>
      ) : null}
      {status && (
        <>
          <a href="#/memory">{plural(status.memories, "{n} memory", "{n} memories")}</a>
          <a href="#/jobs">{plural(status.chats, "{n} chat", "{n} chats")}</a>
          <a href="#/settings/about">
            {`UI ${status.version}`}
            {gateway?.version && ` · Hermes ${gateway.version}`}
            {status.update && <Badge tone="accent">{t("Update available")}</Badge>}
          </a>
          <Feedback version={`${status.version} / ${gateway?.version ?? "?"}`} />
        </>
      )}
    </div>
  );
}
