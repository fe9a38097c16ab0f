import { useState } from "react";
import { api, t } from "../../lib";
import { Field, FormDialog, Segmented, VERBATIM } from "../../ui";

type Pairs = Record<string, string>;

export interface Definition {
  name: string;
  command: string | null;
  url?: string | null;
  env?: Pairs;
  headers?: Pairs;
  /** Absent for a server that is not added yet. */
  version?: string;
}

const KINDS = [
  { value: "stdio", label: t("Command (stdio)") },
  { value: "http", label: t("URL (HTTP)") },
];

export const serverPath = (name: string) => `mcp/${encodeURIComponent(name)}`;

const toLines = (pairs: Pairs = {}, mark: string) =>
  Object.entries(pairs)
    .map((pair) => pair.join(mark))
    .join("\n");

function fromLines(text: string, mark: string): Pairs {
  const pairs = text
    .split("\n")
    .filter((line) => line.trim())
    .map((line) => {
      const at = line.indexOf(mark);
      if (at < 1) throw new Error(t("Each line needs a name, then {mark} and a value.", { mark }));
      return [line.slice(0, at).trim(), line.slice(at + 1).trim()];
    });
  return Object.fromEntries(pairs);
}

/** The fields of one transport. They stay while the other is chosen, and so does what was typed in them. */
function Transport({ server, http, shown }: { server: Definition; http: boolean; shown: boolean }) {
  const shared = { className: "mono", disabled: !shown, ...VERBATIM };
  return (
    <div className="stack" hidden={!shown}>
      <Field label={http ? t("URL") : t("Command")}>
        <input
          name="address"
          required
          {...shared}
          defaultValue={(http ? server.url : server.command) ?? ""}
          placeholder={http ? "https://example.com/mcp" : "npx -y some-mcp-server"}
        />
      </Field>
      <Field
        label={http ? t("Headers") : t("Environment variables")}
        hint={t(
          "One on each line. Keys and tokens go into Hermes's .env. A value that reads [redacted] stays as it is.",
        )}
      >
        <textarea
          name="pairs"
          rows={3}
          {...shared}
          defaultValue={http ? toLines(server.headers, ": ") : toLines(server.env, "=")}
          placeholder={http ? "Authorization: Bearer …" : "API_KEY=…"}
        />
      </Field>
    </div>
  );
}

export function ServerForm({ server, onClose }: { server: Definition; onClose: () => void }) {
  const [kind, setKind] = useState(server.url ? "http" : "stdio");
  const { version } = server;
  const http = kind === "http";

  function save({ name, address, pairs = "" }: Record<string, string>) {
    const body = http
      ? { url: address, headers: fromLines(pairs, ":") }
      : { command: address, env: fromLines(pairs, "=") };
    return version ? api.patch(serverPath(server.name), { ...body, version }) : api.post("mcp", { ...body, name });
  }

  return (
    <FormDialog
      title={version ? t("Edit server") : t("Add server")}
      submit={version ? t("Save") : t("Add")}
      onSubmit={save}
      onClose={onClose}
    >
      <Field label={t("Name")}>
        <input name="name" required autoCapitalize="off" defaultValue={server.name} disabled={Boolean(version)} />
      </Field>
      <Segmented label={t("Transport")} value={kind} options={KINDS} onChange={setKind} />
      <Transport server={server} http={false} shown={!http} />
      <Transport server={server} http shown={http} />
    </FormDialog>
  );
}
