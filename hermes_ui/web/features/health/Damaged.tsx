import { persisted, t, useApi } from "../../lib";
import { Button, Notice } from "../../ui";

const useSeen = persisted("damaged", { path: "" });

/** Says once in each browser that the server has set a damaged database aside. */
export function Damaged() {
  const path = useApi<{ set_aside: string[] }>("status").data?.set_aside.at(-1);
  const seen = useSeen().path;
  if (!path || path === seen) return null;
  const dismiss = (
    <Button small onClick={() => useSeen.setState({ path })}>
      {t("Dismiss")}
    </Button>
  );
  return (
    <Notice tone="warn" title={t("Hermes UI's database was damaged.")} actions={dismiss}>
      {t("All that could be read was kept. Check your settings and Remote Access. The old file is `{path}`.", { path })}
    </Notice>
  );
}
