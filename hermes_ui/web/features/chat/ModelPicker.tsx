import { Check, Sparkles } from "lucide-react";
import { useState } from "react";
import { isComposing, t, useApi, useDebounced, withQuery } from "../../lib";
import { Badge, ErrorNotice, Field, Popover, SearchBox, Select, useAction } from "../../ui";
import { type Choices, choose, useChatState, useChoices } from "./state";

export interface Models {
  models: { id: string; provider: string | null; labels: string[] }[];
  default: string | null;
  efforts: string[];
  /** Whether an id that is not listed can be used. */
  typed: boolean;
  /** The listed id that is nearest to the query. */
  suggestion?: string | null;
}

export interface Personalities {
  personalities: { name: string; prompt: string }[];
}

const SHOWN = 80;
const LABELS: Record<string, string | undefined> = {
  default: t("Default"),
  reasoning: t("reasoning"),
  fast: t("fast"),
};

function Choose({ id, close }: { id: string | null; close: () => void }) {
  const [search, setSearch] = useState("");
  const typed = search.trim();
  const query = useApi<Models>(withQuery("chat/models", { q: useDebounced(typed) || null }), {
    keepPreviousData: true,
  });
  const personalities = useApi<Personalities>("chat/personalities").data?.personalities ?? [];
  const can = useChatState(id)?.can;
  const chosen = useChoices(id);
  const save = useAction((choices: Choices) => choose(id, choices).then(() => "model" in choices && close()), {
    inline: true,
  });

  const { models = [], efforts = [], suggestion, default: usual } = query.data ?? {};
  const matches = models.filter((model) =>
    `${model.id} ${model.provider ?? ""}`.toLowerCase().includes(typed.toLowerCase()),
  );
  const pick = (model: string) => save.run({ model: model === usual ? null : model });
  const row = (model: string, title: string, hint?: string | null, labels: string[] = []) => (
    <button key={title} type="button" className="menu-item" onClick={() => pick(model)}>
      <span className="grow">
        {title}
        <small>{hint}</small>
      </span>
      {labels.map((label) => (
        <Badge key={label}>{LABELS[label] ?? label}</Badge>
      ))}
      {model === (chosen.model ?? usual) && (
        <Check size="1.1em" color="var(--accent)" role="img" aria-label={t("Chosen")} />
      )}
    </button>
  );
  const options = (names: string[]) => [
    { value: "", label: t("Default") },
    ...names.filter((name) => name !== "default").map((name) => ({ value: name, label: name })),
  ];

  return (
    <div className="chat-popover">
      <SearchBox
        value={search}
        onChange={setSearch}
        label={query.data?.typed ? t("Find a model, or type its id") : t("Find a model")}
        onKeyDown={(event) => {
          if (event.key !== "Enter" || !typed || isComposing(event.nativeEvent)) return;
          event.preventDefault();
          if (matches[0]) void pick((matches.find((model) => model.id === typed) ?? matches[0]).id);
        }}
      />
      <div className="chat-models">
        {matches.slice(0, SHOWN).map((model) => row(model.id, model.id, model.provider, model.labels))}
        {suggestion && matches.length === 0 && row(suggestion, t("Did you mean {model}?", { model: suggestion }))}
        {typed &&
          query.data?.typed &&
          !models.some((model) => model.id === typed) &&
          row(typed, t("Use “{model}”", { model: typed }))}
      </div>
      {query.data && !query.data.typed && (
        <p className="muted small">
          {t("Other models need Hermes 0.22. This Hermes serves only the aliases in its model_routes.")}
        </p>
      )}
      <div className="chat-choices">
        <Field label={t("Reasoning effort")} hint={can && !can.effort && t("Needs Hermes 0.22")}>
          <Select
            value={chosen.reasoning_effort ?? ""}
            options={options(efforts)}
            disabled={!can?.effort}
            onChange={(value) => save.run({ reasoning_effort: value || null })}
          />
        </Field>
        <Field label={t("Personality")}>
          <Select
            value={chosen.personality ?? ""}
            options={options(personalities.map(({ name }) => name))}
            onChange={(value) => save.run({ personality: value || null })}
          />
        </Field>
      </div>
      <ErrorNotice error={save.error ?? query.error} />
    </div>
  );
}

/** The model, reasoning effort and personality of this chat's next reply. */
export function ModelPicker({ id }: { id: string | null }) {
  const { model, reasoning_effort, personality } = useChoices(id);
  const usual = useApi<{ model: string | null }>("gateway").data?.model;
  const names = [
    (model ?? usual)?.split("/").at(-1) ?? t("Model"),
    reasoning_effort,
    personality !== "default" && personality,
  ];
  const text = names.filter(Boolean).join(" · ");
  return (
    <Popover small className="chat-model" icon={Sparkles} label={`${t("Model and personality")}: ${text}`} text={text}>
      {(close) => <Choose id={id} close={close} />}
    </Popover>
  );
}
