import { api, emit, t, useSetting } from "../../lib";
import { attempt, Card, ErrorNotice, Field, Switch } from "../../ui";
import { useAutosave } from "../../ui/typed";

export default function DeckSettings() {
  const [on] = useSetting("decks", false);
  const [folders, store] = useSetting<string[]>("deck_folders", []);
  const { field, error } = useAutosave("deck_folders", folders.join("\n"), (text) =>
    store(text.match(/\S(.*\S)?/g) ?? []),
  );
  async function turn(decks: boolean) {
    await api.post("plugin", { decks });
    if (decks) emit("plugin.offer");
  }
  return (
    <Card title={t("Swipe decks")} description={t("Hermes deals cards. You keep, cut or send back each one.")}>
      <Switch label={t("Let Hermes make swipe decks")} checked={on} onChange={(value) => attempt(() => turn(value))} />
      <Field
        label={t("More folders for media")}
        hint={t("One a line. Spaces, Hermes's media caches and the temp folder always work.")}
      >
        <textarea rows={3} placeholder="~/Pictures" {...field} />
      </Field>
      <ErrorNotice error={error} />
    </Card>
  );
}
