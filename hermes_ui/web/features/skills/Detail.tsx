import { FilePlus, FileX, MessageSquare, Sparkles, Trash2 } from "lucide-react";
import { useEffect, useState } from "react";
import { api, emit, navigate, said, showChat, t, useApi } from "../../lib";
import {
  attempt,
  Badge,
  Button,
  Empty,
  Facts,
  Field,
  FormDialog,
  Heading,
  IconButton,
  Loaded,
  Notice,
  Segmented,
  Select,
  Switch,
  Time,
} from "../../ui";
import { FileEditor, SaveButton, useTextFile } from "../../ui/editor";
import { Markdown } from "../../ui/markdown";
import { BY_HERMES, filePath, MAIN, moveToTrash, type Skill, SOURCES, skillPath } from "./model";

type Whole = Skill & { folder: string; files: string[] };

const VIEWS = [
  { value: "read", label: t("Read") },
  { value: "edit", label: t("Edit") },
];

function Files({ skill }: { skill: Whole }) {
  const [chosen, choose] = useState(MAIN);
  const [view, setView] = useState("read");
  const [adding, setAdding] = useState(false);
  const name = skill.files.includes(chosen) ? chosen : (skill.files[0] ?? MAIN);
  const file = useTextFile(filePath(skill.id, name));
  const own = skill.source !== "plugin";
  const markdown = name.endsWith(".md");
  const body = file.text?.replace(/^---\n.*?\n---\n/s, "");
  useEffect(() => void (file.dirty && setView("edit")), [file.dirty]);

  async function add({ path = "" }: Record<string, string>) {
    if (skill.files.includes(path)) throw new Error(t("That file exists already."));
    await api.write(filePath(skill.id, path), "");
    choose(path);
    setView("edit");
  }

  return (
    <>
      <div className="inline skills-tools">
        <Select
          label={t("File")}
          value={name}
          options={skill.files.map((value) => ({ value, label: value }))}
          onChange={choose}
        />
        {own && <IconButton icon={FilePlus} label={t("Add a file")} onClick={() => setAdding(true)} />}
        {own && name !== MAIN && (
          <IconButton
            icon={FileX}
            label={t("Delete this file")}
            onClick={() => attempt(() => moveToTrash(filePath(skill.id, name), name))}
          />
        )}
        <span className="grow" />
        {own && markdown && <Segmented label={t("View")} value={view} options={VIEWS} onChange={setView} />}
        {own && (file.dirty || !markdown || view === "edit") && <SaveButton file={file} />}
      </div>
      {markdown && view === "read" && body !== undefined && !file.conflict && !file.saveError ? (
        body.trim() ? (
          <Markdown text={body} />
        ) : (
          <Empty
            title={t("Nothing here yet")}
            action={own && <Button onClick={() => setView("edit")}>{t("Edit")}</Button>}
          />
        )
      ) : (
        <FileEditor key={name} file={file} name={name} readOnly={!own} />
      )}
      {adding && (
        <FormDialog title={t("Add a file")} submit={t("Add")} onSubmit={add} onClose={() => setAdding(false)}>
          <Field label={t("Path")} hint={t("Hermes looks in references/, templates/, scripts/ and assets/.")}>
            <input name="path" required placeholder="references/notes.md" autoCapitalize="off" />
          </Field>
        </FormDialog>
      )}
    </>
  );
}

const badges = (texts: string[]) =>
  texts.length ? (
    <span className="skills-notes">
      {texts.map((text) => (
        <Badge key={text}>{text}</Badge>
      ))}
    </span>
  ) : null;

export function Detail({ id }: { id: string }) {
  const query = useApi<Whole>(skillPath(id));
  const setEnabled = (enabled: boolean) =>
    attempt(() =>
      query.mutate(api.patch<Whole>(skillPath(id), { enabled }), {
        optimisticData: query.data && { ...query.data, enabled },
      }),
    );

  function use(skill: Skill) {
    showChat();
    emit("composer.insert", { text: `/${skill.command} ` });
  }

  const remove = (skill: Skill) =>
    moveToTrash(skillPath(id), skill.name, () => navigate("#/skills", { replace: true }));

  return (
    <Loaded query={query}>
      {(skill) => (
        <>
          <Heading title={skill.name}>
            <Switch bare label={t("Enabled")} checked={skill.enabled} onChange={setEnabled} />
            <Button icon={MessageSquare} disabled={!skill.command} onClick={() => use(skill)}>
              {t("Use in chat")}
            </Button>
            {skill.source !== "plugin" && (
              <IconButton icon={Trash2} label={t("Delete skill")} onClick={() => attempt(() => remove(skill))} />
            )}
          </Heading>
          {skill.description && <p className="muted">{skill.description}</p>}
          {skill.problem && <Notice tone="warn">{said(skill.problem)}</Notice>}
          {skill.by_hermes && (
            <Notice tone="accent" icon={Sparkles} title={BY_HERMES[skill.by_hermes.action]}>
              <Time time={skill.by_hermes.time} />
            </Notice>
          )}
          <Facts
            items={[
              [t("Origin"), [SOURCES[skill.source], skill.category].filter(Boolean).join(" · ")],
              [t("Changed"), <Time key="" time={skill.modified} />],
              [t("Tags"), badges(skill.tags)],
              [t("Triggers"), badges(skill.triggers)],
              [
                t("Folder"),
                <span key="" className="mono small">
                  {skill.folder}
                </span>,
              ],
            ]}
          />
          <Files skill={skill} />
        </>
      )}
    </Loaded>
  );
}
