import { Bot, Play, Plus, RotateCw, Sparkles, SquareTerminal, Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { type ApiError, api, contributions, href, navigate, t, useApi, useRoute, useSpace, withQuery } from "../../lib";
import { Boundary, Button, Empty, Loaded, Loading, Notice, Screen, Tabs, useAction } from "../../ui";
import { TerminalView, useXterm } from "./TerminalView";
import "./terminal.css";

const KINDS = {
  shell: { label: t("Shell"), icon: SquareTerminal },
  hermes: { label: t("Hermes"), icon: Bot },
  claude: { label: t("Claude Code"), icon: Sparkles },
};
const INSTALL_CLAUDE = "https://docs.anthropic.com/en/docs/claude-code/setup";

type Kind = keyof typeof KINDS;

interface Running {
  id: string;
  kind: Kind;
  /** Its kind, if it is the active space's first of that kind, and else its id. */
  tab: string;
  folder: string;
  folder_name: string;
  status: number | null;
}

const isKind = (tab: string): tab is Kind => Object.hasOwn(KINDS, tab);
const show = (tab: string) => navigate(href("terminal", tab), { replace: true });

/** A kind's tab with no terminal: it starts one when it is opened, but not again once that is gone. */
function Start({ kind, auto, start }: { kind: Kind; auto: boolean; start: () => Promise<unknown> }) {
  const { run, busy, error } = useAction(start, { inline: true });
  useEffect(() => void (auto && run()), []);
  if (busy || (auto && !error)) return <Loading />;
  const actions = (
    <>
      <Button variant="primary" icon={error ? RotateCw : Play} onClick={run}>
        {error ? t("Try again") : t("Start")}
      </Button>
      {(error as ApiError | null)?.code === "claude_missing" && (
        <Button href={INSTALL_CLAUDE}>{t("Other ways to install it")}</Button>
      )}
    </>
  );
  const { icon, label: name } = KINDS[kind];
  return (
    <Empty
      icon={icon}
      title={error ? t("{name} cannot start", { name }) : t("{name} is closed", { name })}
      action={actions}
    >
      {error ? error.message : t("Start it again in the active space.")}
    </Empty>
  );
}

export default function TerminalScreen() {
  useXterm(); // It loads while the shell starts.
  const workspace = useSpace();
  const query = useApi<{ terminals: Running[] }>(withQuery("terminals", { workspace }));
  const terminals = query.data?.terminals ?? [];
  const logs = contributions("panels").find(({ id }) => id === "logs");
  const [wanted = "shell"] = useRoute().rest;
  const current = terminals.find(({ id, tab }) => tab === wanted || id === wanted);
  const tab = current?.tab ?? (isKind(wanted) || wanted === logs?.id ? wanted : "shell");
  const shown = terminals.find((one) => one.tab === tab);

  const place = `${workspace}:${tab}`;
  const [used, setUsed] = useState<string>();
  if (used !== place && (shown || used)) setUsed(shown && place);

  async function start(kind: Kind, another = false, folder = workspace) {
    const started = await api.post<Running>("terminals", { kind, workspace: folder, another });
    await query.mutate();
    if (another) show(started.id);
  }
  const add = useAction(() => start("shell", true));
  const close = useAction(async ({ id }: Running) => {
    await api.delete(`terminals/${id}`);
    await query.mutate();
  });
  const restart = useAction(async (ended: Running) => {
    await api.delete(`terminals/${ended.id}`);
    await start(ended.kind, true, ended.folder);
  });

  const options = [
    ...Object.entries(KINDS).map(([value, kind]) => ({ value, ...kind })),
    ...terminals
      .filter((one) => !isKind(one.tab))
      .map(({ tab, kind, folder_name }) => ({
        ...KINDS[kind],
        value: tab,
        label: `${KINDS[kind].label} · ${folder_name}`,
      })),
    ...(logs ? [{ value: logs.id, label: logs.title, icon: logs.icon }] : []),
  ];
  const actions = (
    <>
      <Button variant="ghost" icon={Plus} busy={add.busy} onClick={add.run}>
        {t("New shell")}
      </Button>
      {shown && (
        <Button variant="ghost" icon={Trash2} busy={close.busy} onClick={() => close.run(shown)}>
          {t("Close terminal")}
        </Button>
      )}
    </>
  );
  return (
    <Screen title={t("Terminal")} layout="fill" className="terminal-screen" actions={actions}>
      <div className="terminal-tabs">
        <Tabs label={t("Terminals")} value={tab} options={options} onChange={show} />
        <span className="truncate mono" title={shown?.folder}>
          {shown?.folder}
        </span>
      </div>
      {tab === logs?.id ? (
        <Boundary>
          <logs.component />
        </Boundary>
      ) : (
        <Loaded query={query}>
          {() =>
            shown ? (
              <TerminalView key={shown.id} id={shown.id} />
            ) : (
              isKind(tab) && <Start key={place} kind={tab} auto={used !== place} start={() => start(tab)} />
            )
          }
        </Loaded>
      )}
      {shown && shown.status !== null && (
        <Notice
          actions={
            <Button small icon={RotateCw} busy={restart.busy} onClick={() => restart.run(shown)}>
              {t("Restart")}
            </Button>
          }
        >
          {t("The program has ended, with status {status}.", { status: shown.status })}
        </Notice>
      )}
    </Screen>
  );
}
