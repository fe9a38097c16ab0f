// From nothing to a tested default model. It needs no dialog or screen around it.

import { ExternalLink, LogIn, Zap } from "lucide-react";
import { useState } from "react";
import { api, formatDuration, refresh, said, t } from "../../lib";
import { Button, CopyButton, ErrorNotice, Field, Notice, useAction, useForm } from "../../ui";
import { useJob } from "../../ui/useJob";
import { chooseModel, type Provider, pathOf, useProviders } from "./data";
import { ModelField, useModels } from "./ModelField";
import "./providers.css";

/** Without a provider, it adds an OpenAI-compatible endpoint. */
function Credentials({ provider, onAdded }: { provider?: Provider; onAdded: (id: string) => void }) {
  const connect = useForm(async (values) => {
    const { id } = await (provider
      ? api.put<Provider>(pathOf(provider.id), values)
      : api.post<Provider>("providers", values));
    await refresh("providers");
    onAdded(id);
  });
  const keyed = provider?.method === "key";
  const address = (
    <Field label={t("Address")}>
      <input
        name="url"
        type="url"
        required={!keyed}
        defaultValue={provider?.usual_url ?? ""}
        placeholder={keyed ? t("The provider's own") : "http://127.0.0.1:8000/v1"}
      />
    </Field>
  );
  return (
    <form className="stack" onSubmit={connect.submit}>
      {!provider && (
        <Field label={t("Name")}>
          <input name="name" required maxLength={40} placeholder="ollama" />
        </Field>
      )}
      {!keyed && address}
      <Field
        label={keyed ? t("API key") : t("API key, if it needs one")}
        hint={t("Hermes keeps it in its own files, on the server. It is never shown again.")}
      >
        <input name="key" type="password" required={keyed} autoComplete="new-password" />
      </Field>
      {keyed && provider.usual_url !== null && (
        <details>
          <summary className="muted small">{t("Use another address")}</summary>
          {address}
        </details>
      )}
      <ErrorNotice error={connect.error} />
      <div className="inline">
        <Button type="submit" variant="primary" busy={connect.busy}>
          {t("Connect")}
        </Button>
        {provider?.signup && (
          <Button variant="ghost" icon={ExternalLink} href={provider.signup}>
            {t("Get a key")}
          </Button>
        )}
      </div>
    </form>
  );
}

function SignIn({ provider }: { provider: Provider }) {
  const waiting = provider.sign_in;
  const { start, busy, output } = useJob(waiting?.job);
  return (
    <>
      {waiting && (
        <div className="providers-code">
          <span className="muted">{t("Open the sign-in page on any device, and enter this code:")}</span>
          <div className="inline">
            <output className="mono">{waiting.code}</output>
            <CopyButton text={waiting.code} />
          </div>
          <Button variant="primary" icon={ExternalLink} href={waiting.url}>
            {t("Open {host}", { host: new URL(waiting.url).host })}
          </Button>
        </div>
      )}
      {output}
      {!busy && (
        <>
          <p className="muted">{t("You sign in on the provider's own page, with a code shown here.")}</p>
          <Button variant="primary" icon={LogIn} onClick={() => start(`${pathOf(provider.id)}/sign-in`)}>
            {t("Sign in")}
          </Button>
        </>
      )}
    </>
  );
}

function Trial({ provider, current, onDone }: { provider: Provider; current?: string; onDone: () => void }) {
  const [typed, setTyped] = useState(current);
  const listed = useModels(provider.id).data?.models[0];
  const model = typed ?? listed ?? "";
  const [passed, setPassed] = useState<{ model: string; seconds: number }>();
  const test = useAction(
    async () => {
      setPassed(undefined);
      setPassed({ model, ...(await api.post<{ seconds: number }>(`${pathOf(provider.id)}/test`, { model })) });
    },
    { inline: true },
  );
  const use = useAction(() => chooseModel("default", { provider: provider.id, model }).then(onDone), { inline: true });
  return (
    <>
      {provider.hint && <Notice>{said(provider.hint)}</Notice>}
      <ModelField provider={provider.id} value={model} onChange={setTyped} />
      {passed && (
        <Notice tone="ok">
          {t("{model} answered in {time}.", { model: passed.model, time: formatDuration(passed.seconds) })}
        </Notice>
      )}
      <ErrorNotice error={use.error ?? test.error} />
      <div className="inline">
        <Button icon={Zap} busy={test.busy} disabled={!model} onClick={test.run}>
          {t("Test")}
        </Button>
        <Button variant="primary" busy={use.busy} disabled={!model} onClick={use.run}>
          {t("Use as default")}
        </Button>
      </div>
      <p className="muted small">{t("A test sends one short message, which the provider may bill.")}</p>
    </>
  );
}

interface Props {
  /** A provider's id; null for a new endpoint. */
  id: string | null;
  /** Called with the id of the provider that was just connected. */
  onConnected: (id: string) => void;
  /** Called once one of its models is the default. */
  onDone: () => void;
}

export function ConnectFlow({ id, onConnected, onDone }: Props) {
  const { data } = useProviders();
  const provider = data?.providers.find((one) => one.id === id);
  if (!data || (id && !provider)) return null;
  if (provider && (provider.sources.length > 0 || provider.method === "outside")) {
    const current = data.default.provider === id ? data.default.model : undefined;
    return <Trial provider={provider} current={current} onDone={onDone} />;
  }
  if (provider?.method === "sign_in") return <SignIn provider={provider} />;
  return <Credentials provider={provider} onAdded={onConnected} />;
}
