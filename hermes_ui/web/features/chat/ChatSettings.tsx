import { t, useSetting } from "../../lib";
import { Button, Card, ErrorNotice, toast } from "../../ui";
import { useTyped } from "../../ui/typed";

export default function ChatSettings() {
  const [saved, store] = useSetting("base_system_prompt", "");
  const { field, dirty, run, busy, error } = useTyped("base-prompt", saved, (text) =>
    store(text).then(() => toast(t("Saved"))),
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
        {...field}
      />
      <ErrorNotice error={error} />
      <Button variant="primary" busy={busy} disabled={!dirty} onClick={run}>
        {t("Save")}
      </Button>
    </Card>
  );
}
