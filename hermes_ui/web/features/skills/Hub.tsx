import { useState } from "react";
import { t, useApi, withQuery } from "../../lib";
import { Badge, Button, Dialog, Empty, List, Loaded, Row, SearchBox, useForm } from "../../ui";
import { useJob } from "../../ui/useJob";

type Offered = Record<"name" | "identifier" | "description" | "source" | "trust_level", string> & {
  installed: boolean;
};

export function Hub({ onClose }: { onClose: () => void }) {
  const [words, setWords] = useState("");
  const [asked, ask] = useState("");

  const query = useApi<{ skills: Offered[] }>(asked ? withQuery("skill-hub", { q: asked }) : null);
  const { start, output } = useJob(null, { onEnd: () => query.mutate() });
  const install = (identifier: string) => start("skill-hub", { identifier });
  const direct = /^\S+\/\S+$/.test(words.trim());

  const { submit, busy } = useForm(() => (direct ? install(words) : ask(words.trim())));

  return (
    <Dialog wide title={t("Skills hub")} onClose={onClose}>
      <form className="skills-filter" onSubmit={submit}>
        <SearchBox value={words} onChange={setWords} label={t("Words, an id or a URL")} />
        <Button type="submit" variant="primary" busy={busy}>
          {direct ? t("Install") : t("Search")}
        </Button>
      </form>
      <p className="muted small">
        {t("Hermes scans each skill before it installs it, and refuses those that look dangerous.")}
      </p>
      {output}
      {asked && (
        <Loaded query={query}>
          {({ skills }) =>
            skills.length ? (
              <List>
                {skills.map((skill) => (
                  <Row key={skill.identifier} title={skill.name} subtitle={`${skill.identifier}: ${skill.description}`}>
                    <Badge tone={skill.trust_level === "community" ? "warn" : "ok"}>{skill.trust_level}</Badge>
                    <Button small disabled={skill.installed} onClick={() => install(skill.identifier)}>
                      {skill.installed ? t("Installed") : t("Install")}
                    </Button>
                  </Row>
                ))}
              </List>
            ) : (
              <Empty title={t("Nothing found")}>
                {t("Try other words, and check that Hermes can reach the internet.")}
              </Empty>
            )
          }
        </Loaded>
      )}
    </Dialog>
  );
}
