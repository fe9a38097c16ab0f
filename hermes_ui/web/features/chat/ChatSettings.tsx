import { persisted, t, useSetting } from "../../lib";
import { Button, Card, ErrorNotice, toast, useAction } from "../../ui";

const useTyped = persisted<{ typed?: string }>("base-prompt", {}, "tab");

export default function ChatSettings() {
  const [saved, store] = useSetting("base_system_prompt", "");
  const { typed } = useTyped();
  const save = useAction(
    async (text: string) => {
      await store(text);
      if (useTyped.getState().typed === text) useTyped.setState({ typed: undefined });
      toast(t("Saved"));
    },
    { inline: true },
  );
  const title = t("Base System Prompt");
  return (
    <Card
      title={title}
      description={t("Added to Hermes's own instructions in every chat here, from its next reply on.")}
    >
      <textarea
        rows={8}
        dir="auto"
        aria-label={title}
        placeholder={t("For example: Answer briefly. Ask before you delete anything.")}
        value={typed ?? saved}
        onChange={(event) => useTyped.setState({ typed: event.target.value })}
      />
      <ErrorNotice error={save.error} />
      <Button
        variant="primary"
        busy={save.busy}
        disabled={typed === undefined}
        onClick={() => save.run(typed ?? saved)}
      >
        {t("Save")}
      </Button>
    </Card>
  );
}
