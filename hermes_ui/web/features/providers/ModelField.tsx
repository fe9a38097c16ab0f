import { plural, t, useApi } from "../../lib";
import { Combo, Field } from "../../ui";

export const useModels = (provider: string) =>
  useApi<{ models: string[] }>(`provider-models/${encodeURIComponent(provider)}`);

/** A model's id: one that the provider lists, or any other. */
export function ModelField(props: { provider: string; value: string; onChange: (model: string) => void }) {
  const { data, error } = useModels(props.provider);

  const models = data?.models ?? [];
  const hint = data
    ? plural(models.length, "{n} model listed. You can type any other.", "{n} models listed. You can type any other.")
    : (error?.message ?? t("Asking for its models…"));
  return (
    <>
      <Field label={t("Model")} hint={hint}>
        <Combo
          className="mono"
          offers={models.map((value) => ({ value }))}
          value={props.value}
          onChange={(event) => props.onChange(event.target.value)}
        />
      </Field>
      {models.length > 0 && (
        <div className="providers-models">
          {models.slice(0, 6).map((model) => (
            <button
              key={model}
              type="button"
              aria-pressed={model === props.value}
              onClick={() => props.onChange(model)}
            >
              {model}
            </button>
          ))}
        </div>
      )}
    </>
  );
}
