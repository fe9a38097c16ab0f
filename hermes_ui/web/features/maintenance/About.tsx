import { ArrowUpCircle, RefreshCw, RotateCw } from "lucide-react";
import { useState } from "react";
import { api, said, t, useApi, useEvent, useSetting } from "../../lib";
import {
  Badge,
  Button,
  Card,
  ErrorNotice,
  Facts,
  Field,
  JobOutput,
  Loaded,
  toast,
  useAction,
  useForm,
  withCode,
} from "../../ui";
import { useAutosave } from "../../ui/typed";
import { useDisruptive } from "../../ui/useDisruptive";

interface Program {
  version: string | null;
  path: string;
  /** From the last check for updates, if there was one. */
  available?: boolean;
  error?: string;
  /** How to upgrade an install that cannot update itself. */
  upgrade?: string;
}

interface AboutData {
  ui: Program;
  hermes: Program;
  python: string;
  system: string;
  /** Changes when the server restarts. */
  started: number;
}

interface Props {
  title: string;

  program: Program;
  restart: [label: string, path: string];
  update: string;
  onStart?: () => void;
}

function ProgramCard({ title, program, restart, update, onStart }: Props) {
  const [job, setJob] = useState<string>();
  const action = useDisruptive();
  const start = (path: string) =>
    action.run(async (body) => {
      setJob((await api.post<{ job: string }>(path, body)).job);
      onStart?.();
    });
  const { version, available, error, upgrade, path } = program;
  const note = upgrade ?? error;
  const buttons = (
    <>
      <Button icon={RotateCw} disabled={action.busy} onClick={() => start(restart[1])}>
        {restart[0]}
      </Button>
      {!upgrade && (
        <Button
          icon={ArrowUpCircle}
          variant={available ? "primary" : "default"}
          disabled={action.busy}
          onClick={() => start(update)}
        >
          {t("Update")}
        </Button>
      )}
    </>
  );
  const state = available !== undefined && (
    <Badge tone={available ? "accent" : "ok"}>{available ? t("Update available") : t("Up to date")}</Badge>
  );
  return (
    <Card title={title} actions={buttons}>
      <Facts
        items={[
          [
            t("Version"),
            <span key="version" className="inline">
              {version ?? t("Not running")}
              {state}
            </span>,
          ],
          [t("Folder"), <code key="path">{path}</code>],
          [t("Updates"), note && withCode(said(note))],
        ]}
      />
      {job && <JobOutput id={job} />}
      {action.dialog}
    </Card>
  );
}

function Repository() {
  const [saved, store] = useSetting<string>("repository", "");
  const { field, save, error } = useAutosave("repository", saved, (text) =>
    store(text.trim()).then(() => toast(t("Saved"))),
  );
  const { submit } = useForm(save);
  return (
    <form className="stack" onSubmit={submit}>
      <Field label={t("Repository")} hint={t("The feedback menu opens new issues there.")}>
        <input type="url" placeholder="https://github.com/owner/name" {...field} />
      </Field>
      <ErrorNotice error={error} />
    </form>
  );
}

export default function About() {
  const query = useApi<AboutData>("about");
  const check = useAction(async () => query.mutate(await api.post<AboutData>("update/check"), false));
  // An update can change the page without changing its version number.
  const [before, setBefore] = useState<number>();
  useEvent("hello", async () => {
    if (before && (await api.get<AboutData>("about")).started !== before) location.reload();
  });
  return (
    <Loaded query={query}>
      {({ ui, hermes, python, system, started }) => (
        <>
          <ProgramCard
            title="Hermes Agent"
            program={hermes}
            restart={[t("Restart gateway"), "restart/gateway"]}
            update="update/hermes"
          />
          <ProgramCard
            key={started}
            title="Hermes UI"
            program={ui}
            restart={[t("Restart"), "restart/ui"]}
            update="update/ui"
            onStart={() => setBefore(started)}
          />
          <Card
            title={t("About")}
            description={t("The command center for Hermes Agent. MIT licence.")}
            actions={
              <Button icon={RefreshCw} busy={check.busy} onClick={check.run}>
                {t("Check for updates")}
              </Button>
            }
          >
            <Facts
              items={[
                ["Python", python],
                [t("System"), system],
              ]}
            />
            <Repository />
          </Card>
        </>
      )}
    </Loaded>
  );
}
