import { useState } from "react";
import { named, t } from "../../lib";
import { Button, Card, Field, FormDialog, List, Row, Select } from "../../ui";
import { type Choice, chooseModel, type Overview } from "./data";
import { ModelField } from "./ModelField";

const TASKS: Record<string, string> = {
  default: t("Default model"),
  vision: t("Describing images"),
  compression: t("Compressing long chats"),
  title_generation: t("Chat titles"),
  approval: t("Smart approvals"),
  web_extract: t("Summing up web pages"),
  mcp: t("MCP requests"),
  skills_hub: t("Skill search"),
  curator: t("Skill reviews"),
};

type Entry = Choice & { task: string };

function Chooser({ entry, data, onClose }: { entry: Entry; data: Overview; onClose: () => void }) {
  const options = data.providers
    .filter(({ id, sources }) => sources.length > 0 || id === entry.provider)
    .map(({ id, name }) => ({ value: id, label: named(name) }));
  if (entry.task !== "default") options.unshift({ value: "auto", label: t("Automatic") });
  const [choice, setChoice] = useState<Choice>(
    options.some(({ value }) => value === entry.provider) ? entry : { provider: options[0]?.value ?? "", model: "" },
  );
  const { provider, model } = choice;
  const moves = entry.task === "default" && provider !== entry.provider;
  return (
    <FormDialog
      title={TASKS[entry.task] ?? entry.task}
      submit={t("Save")}
      onClose={onClose}
      onSubmit={() => chooseModel(entry.task, { provider, model })}
    >
      <Field
        label={t("Provider")}
        hint={moves && t("The old provider's address and context length do not carry over.")}
      >
        <Select value={provider} options={options} onChange={(provider) => setChoice({ provider, model: "" })} />
      </Field>
      {provider !== "auto" && (
        <ModelField provider={provider} value={model} onChange={(model) => setChoice({ provider, model })} />
      )}
    </FormDialog>
  );
}

/** The model of each of these tasks, and the way to change it. */
export function ModelList({ data, entries }: { data: Overview; entries: Entry[] }) {
  const [open, setOpen] = useState<Entry>();
  const connected = data.providers.some(({ sources }) => sources.length > 0);
  const row = (entry: Entry) => {
    const name = data.providers.find(({ id }) => id === entry.provider)?.name ?? entry.provider;
    const unset = entry.task === "default" ? t("None yet. Connect a provider below.") : t("Automatic");
    const title = TASKS[entry.task] ?? entry.task;
    return (
      <Row key={entry.task} title={title} subtitle={entry.model ? `${entry.model} · ${named(name)}` : unset}>
        <Button small disabled={!connected} aria-label={t("Change: {title}", { title })} onClick={() => setOpen(entry)}>
          {t("Change")}
        </Button>
      </Row>
    );
  };
  return (
    <>
      <List>{entries.map(row)}</List>
      {open && <Chooser entry={open} data={data} onClose={() => setOpen(undefined)} />}
    </>
  );
}

export function Models({ data }: { data: Overview }) {
  return (
    <Card title={t("Models")} description={t("A change holds from the next message on.")}>
      <ModelList data={data} entries={[{ task: "default", ...data.default }]} />
      <details className="providers-helpers">
        <summary>{t("Helper models")}</summary>
        <ModelList data={data} entries={data.helpers} />
      </details>
    </Card>
  );
}
