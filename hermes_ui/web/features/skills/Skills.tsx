import "./skills.css";
import { Download, Plus, ShieldCheck, Sparkles, TriangleAlert } from "lucide-react";
import { useState } from "react";
import { href, plural, said, t, useApi, useDebounced, useRoute, withQuery } from "../../lib";
import {
  Badge,
  Button,
  Empty,
  Loaded,
  Notice,
  Row,
  Screen,
  SearchBox,
  Select,
  Split,
  Time,
  VirtualList,
} from "../../ui";
import { UnsavedMark } from "../../ui/editor";
import { RestartHermes } from "../../ui/RestartHermes";
import { Detail } from "./Detail";
import { Hub } from "./Hub";
import { BY_HERMES, type Skill, SOURCES, skillPath } from "./model";
import { NewSkill } from "./NewSkill";
import { Safety } from "./Safety";

const SORTS = [
  { value: "newest", label: t("Newest") },
  { value: "oldest", label: t("Oldest") },
  { value: "name", label: t("Name") },
];
const DIALOGS = { create: NewSkill, hub: Hub, safety: Safety };

function SkillRow({ skill, active }: { skill: Skill; active: boolean }) {
  const notes = (
    <>
      <span className="skills-description">{skill.description}</span>
      <span className="skills-notes">
        {skill.problem && (
          <Badge tone="warn" icon={TriangleAlert} title={said(skill.problem)}>
            {t("Problem")}
          </Badge>
        )}
        <UnsavedMark matches={(path) => path.startsWith(`${skillPath(skill.id)}/`)} />
        {!skill.enabled && <Badge>{t("Off")}</Badge>}
        {skill.by_hermes && (
          <Badge tone="accent" icon={Sparkles}>
            {BY_HERMES[skill.by_hermes.action]}
          </Badge>
        )}
        <span>
          {SOURCES[skill.source]} · <Time time={skill.modified} />
        </span>
        {skill.tags.slice(0, 3).map((tag) => (
          <span key={tag}>#{tag}</span>
        ))}
      </span>
    </>
  );
  return <Row as="div" href={href("skills", skill.id)} active={active} title={skill.name} subtitle={notes} />;
}

export default function Skills() {
  const [id] = useRoute().rest;
  const [words, setWords] = useState("");
  const [sort, setSort] = useState("newest");
  const [open, setOpen] = useState<keyof typeof DIALOGS>();
  const q = useDebounced(words);
  const query = useApi<{ skills: Skill[]; restart_needed: boolean }>(withQuery("skills", { q, sort }), {
    keepPreviousData: true,
  });
  const count = query.data?.skills.length ?? 0;
  const bare = !id && !words && !q && !query.isLoading && query.data?.restart_needed === false && count === 0;
  const Open = open && DIALOGS[open];
  const create = (
    <Button variant="primary" icon={Plus} onClick={() => setOpen("create")}>
      {t("New skill")}
    </Button>
  );
  const actions = (
    <>
      <Button variant="ghost" icon={ShieldCheck} onClick={() => setOpen("safety")}>
        {t("Skills Safety")}
      </Button>
      <Button variant="ghost" icon={Download} onClick={() => setOpen("hub")}>
        {t("Hub")}
      </Button>
      {create}
    </>
  );
  const ways = (
    <>
      <Button onClick={() => setOpen("create")}>{t("Write a skill")}</Button>
      <Button onClick={() => setOpen("hub")}>{t("Search the hub")}</Button>
    </>
  );
  const none = (
    <Empty icon={Sparkles} title={q ? t("No skill matches") : t("No skills yet")} action={bare && ways}>
      {t("Write one, or install one from the hub.")}
    </Empty>
  );
  const list = (
    <>
      <div className="skills-filter">
        <SearchBox value={words} onChange={setWords} label={t("Search skills")} />
        <Select label={t("Sort by")} value={sort} options={SORTS} onChange={setSort} />
      </div>
      {query.data?.restart_needed && (
        <Notice actions={<RestartHermes />}>
          {t("Your changes work by slash command now. This Hermes renews its own list of skills when it restarts.")}
        </Notice>
      )}
      <Loaded query={query}>
        {({ skills }) =>
          skills.length ? (
            <nav className="skills-list" aria-label={t("Skills")}>
              <VirtualList items={skills} itemKey={(skill) => skill.id} rowHeight={88}>
                {(skill) => <SkillRow skill={skill} active={skill.id === id} />}
              </VirtualList>
            </nav>
          ) : (
            none
          )
        }
      </Loaded>
    </>
  );
  return (
    <Screen title={t("Skills")} layout="fill" className="skills" actions={actions}>
      {bare ? (
        none
      ) : (
        <Split list={list} open={Boolean(id)} back="#/skills">
          {id ? (
            <Detail key={id} id={id} />
          ) : (
            count > 0 && (
              <Empty icon={Sparkles} title={plural(count, "{n} skill", "{n} skills")}>
                {t("A skill teaches Hermes one job. Choose one to read or edit it, or type / in a chat to use it.")}
              </Empty>
            )
          )}
        </Split>
      )}
      {Open && <Open onClose={() => setOpen(undefined)} />}
    </Screen>
  );
}
