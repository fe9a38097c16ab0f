import { useEffect, useState } from "react";
import { agentName, api, navigate, refresh, t } from "../../lib";
import { Field, FormDialog, toast } from "../../ui";

interface Props {
  name: string;
  onClose: () => void;
}

export function NewAgent({ clone, onClose }: { clone?: string; onClose: () => void }) {
  async function create(values: Record<string, string>) {
    const { name } = await api.post<{ name: string }>("agents", { ...values, clone });
    await refresh("agents");
    const action = { label: t("Chat"), run: () => navigate(`#/?agent=${name}`) };
    toast(t("Created {name}", { name: agentName(name) }), { action });
  }
  return (
    <FormDialog
      title={clone ? t("Clone {name}", { name: agentName(clone) }) : t("New agent")}
      submit={t("Create")}
      onClose={onClose}
      onSubmit={create}
    >
      <Field label={t("Name")}>
        <input name="name" required maxLength={64} autoCapitalize="none" placeholder="scout" />
      </Field>
      {!clone && (
        <Field label={t("Role")}>
          <input name="role" maxLength={160} placeholder={t("Travel planning")} />
        </Field>
      )}
      <p className="muted">
        {clone ? t("It gets the persona, settings and skills.") : t("It can use your providers at once.")}{" "}
        {t("Chats, memory, jobs and messaging tokens are not copied.")}
      </p>
    </FormDialog>
  );
}

export function Delete({ name, onClose }: Props) {
  return (
    <FormDialog
      danger
      title={t("Delete {name}?", { name: agentName(name) })}
      submit={t("Delete")}
      onClose={onClose}
      onSubmit={() => api.delete(`agents/${name}`).then(() => refresh("agents"))}
    >
      {t("Its chats, memory, skills, jobs and keys go with it. This cannot be undone.")}
    </FormDialog>
  );
}

/** It is read once, so that a change on disk cannot replace what is being typed. */
export function Soul({ name, onClose }: Props) {
  const path = `agents/${name}/soul`;
  const [soul, setSoul] = useState<{ text: string; version: string }>();
  useEffect(() => void api.get<typeof soul>(path).then(setSoul, toast.error), [path]);
  return (
    soul && (
      <FormDialog
        wide
        title={t("The persona of {name}", { name: agentName(name) })}
        submit={t("Save")}
        onClose={onClose}
        onSubmit={({ text }) => api.put(path, { ...soul, text })}
      >
        <Field label="SOUL.md" hint={t("New chats follow it. A line that starts with Role: is shown on the card.")}>
          <textarea name="text" className="mono" rows={18} dir="auto" defaultValue={soul.text} />
        </Field>
      </FormDialog>
    )
  );
}
