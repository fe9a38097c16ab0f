import { api, href, navigate, t } from "../../lib";
import { Field, FormDialog } from "../../ui";
import type { Skill } from "./model";

export function NewSkill({ onClose }: { onClose: () => void }) {
  async function create({ tags = "", triggers = "", ...rest }: Record<string, string>) {
    const skill = await api.post<Skill>("skills", { ...rest, tags: tags.split(","), triggers: triggers.split(",") });
    navigate(href("skills", skill.id));
  }
  return (
    <FormDialog wide title={t("New skill")} submit={t("Create")} onSubmit={create} onClose={onClose}>
      <div className="grid">
        <Field label={t("Name")}>
          <input name="name" required placeholder="release-notes" autoCapitalize="off" />
        </Field>
        <Field label={t("Category")}>
          <input name="category" placeholder={t("Optional")} autoCapitalize="off" />
        </Field>
      </div>
      <Field label={t("Description")} hint={t("Hermes chooses the skill by this, so say when to use it.")}>
        <input name="description" required />
      </Field>
      <Field label={t("Instructions")}>
        <textarea name="instructions" required rows={8} />
      </Field>
      <div className="grid">
        <Field label={t("Tags")}>
          <input name="tags" placeholder={t("Separated by commas")} />
        </Field>
        <Field label={t("Trigger phrases")}>
          <input name="triggers" placeholder={t("Separated by commas")} />
        </Field>
      </div>
    </FormDialog>
  );
}
