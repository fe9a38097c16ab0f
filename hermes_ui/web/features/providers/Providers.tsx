import { Plus, Unplug, Zap } from "lucide-react";
import { useState } from "react";
import { api, named, navigate, refresh, said, t } from "../../lib";
import {
  Badge,
  Button,
  Card,
  Dialog,
  Dot,
  ErrorNotice,
  FormDialog,
  IconButton,
  List,
  Loaded,
  Loading,
  Row,
  SearchBox,
  toast,
} from "../../ui";
import { ConnectFlow } from "./ConnectFlow";
import { type Overview, type Provider, pathOf, useProviders } from "./data";
import { Models } from "./Models";

const METHODS: Record<Provider["method"], string> = {
  key: t("API key"),
  sign_in: t("Browser sign-in"),
  endpoint: t("Local server"),
  outside: t("Set up elsewhere"),
};

function Disconnect({ provider, isDefault, onClose }: { provider: Provider; isDefault: boolean; onClose: () => void }) {
  async function disconnect() {
    const { restart } = await api.delete<{ restart: boolean }>(pathOf(provider.id));
    await refresh("providers");
    const action = { label: t("Restart"), run: () => navigate("#/settings/about") };
    if (restart) toast(t("Removed. The gateway remembers the key until it restarts."), { action });
  }
  return (
    <FormDialog
      danger
      title={t("Disconnect {name}?", { name: provider.name })}
      submit={t("Disconnect")}
      onClose={onClose}
      onSubmit={disconnect}
    >
      <p>
        {t("This removes it from {places}, and cannot be undone.", { places: provider.sources.join(", ") })}{" "}
        {isDefault && t("Your default model runs on it.")}
      </p>
    </FormDialog>
  );
}

function Connections({ data, onDone }: { data: Overview; onDone?: () => void }) {
  const [open, setOpen] = useState<string | null>();
  const [leaving, setLeaving] = useState<Provider>();
  const [search, setSearch] = useState("");
  const connected = data.providers.filter(({ sources }) => sources.length > 0);
  const others = data.providers.filter(
    ({ id, name, sources }) => !sources.length && `${id} ${name}`.toLowerCase().includes(search.trim().toLowerCase()),
  );
  const close = () => setOpen(undefined);
  return (
    <>
      {connected.length > 0 && (
        <Card title={t("Connected")}>
          <List>
            {connected.map((provider) => (
              <Row
                key={provider.id}
                lead={<Dot tone={provider.problem ? "danger" : "ok"} />}
                title={named(provider.name)}
                subtitle={
                  provider.problem
                    ? said(provider.problem)
                    : (provider.url ?? t("From {places}", { places: provider.sources.map(said).join(", ") }))
                }
                onClick={() => setOpen(provider.id)}
              >
                {provider.id === data.default.provider && <Badge tone="accent">{t("Default")}</Badge>}
                <IconButton
                  icon={Zap}
                  label={t("Test {name}", { name: provider.name })}
                  onClick={() => setOpen(provider.id)}
                />
                {provider.own && (
                  <IconButton
                    icon={Unplug}
                    label={t("Disconnect {name}", { name: provider.name })}
                    onClick={() => setLeaving(provider)}
                  />
                )}
              </Row>
            ))}
          </List>
        </Card>
      )}
      <Card title={t("Add a provider")} description={t("All that this Hermes knows, or any OpenAI-compatible server.")}>
        <div className="inline providers-search">
          <SearchBox label={t("Search providers")} value={search} onChange={setSearch} />
          <Button icon={Plus} onClick={() => setOpen(null)}>
            {t("Custom endpoint")}
          </Button>
        </div>
        {data.loading && <Loading />}
        <div className="providers-grid">
          {others.map(({ id, name, method }) => (
            <Row key={id} as="div" title={name} subtitle={METHODS[method]} onClick={() => setOpen(id)} />
          ))}
        </div>
        {search && others.length === 0 && <p className="muted">{t("None matches. Try a custom endpoint.")}</p>}
      </Card>
      {open !== undefined && (
        <Dialog firm title={data.providers.find(({ id }) => id === open)?.name ?? t("Custom endpoint")} onClose={close}>
          <ConnectFlow
            id={open}
            onConnected={setOpen}
            onDone={() => {
              close();
              onDone?.();
            }}
          />
        </Dialog>
      )}
      {leaving && (
        <Disconnect
          provider={leaving}
          isDefault={leaving.id === data.default.provider}
          onClose={() => setLeaving(undefined)}
        />
      )}
    </>
  );
}

/** The connections alone. `onDone` is called once a model has been made the default. */
export function Connect({ onDone }: { onDone: () => void }) {
  return <Loaded query={useProviders()}>{(data) => <Connections data={data} onDone={onDone} />}</Loaded>;
}

export default function Providers() {
  return (
    <Loaded query={useProviders()}>
      {(data) => (
        <>
          <ErrorNotice error={data.error} />
          <Models data={data} />
          <Connections data={data} />
        </>
      )}
    </Loaded>
  );
}
