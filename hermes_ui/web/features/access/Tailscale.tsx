import { Lock, Network, QrCode, RotateCw } from "lucide-react";
import { useState } from "react";
import { api, said, t, useApi } from "../../lib";
import {
  Badge,
  Button,
  Card,
  ErrorNotice,
  FormDialog,
  IconButton,
  List,
  Loaded,
  Notice,
  Row,
  useAction,
} from "../../ui";
import { staySignedIn } from "./rules";

interface Status {
  state: keyof typeof MISSING | "running";
  detail: string;
  address: string;
  name: string;
  https: boolean;
  phones: string[];
  mode: "address" | "serve" | null;
}

const MISSING = {
  missing: t("Tailscale is not installed. Install it on this machine and on your phone, and sign in on both."),
  no_daemon: t("Tailscale is installed but not running. Open its app, or run: sudo systemctl start tailscaled"),
  starting: t("Tailscale is starting."),
  signed_out: t("Tailscale is signed out. Sign in with its app, or run: sudo tailscale up"),
  unapproved: t("This machine is waiting for approval in Tailscale's admin console."),
  stopped: t("Tailscale is turned off. Turn it on in its app, or run: tailscale up"),
};

export function Tailscale({ url, onReady }: { url: string; onReady: () => void }) {
  const query = useApi<Status>("tailscale");
  const [leaving, setLeaving] = useState(false);
  const change = (mode: string) => query.mutate(staySignedIn(() => api.post<Status>("tailscale", { mode })));
  const use = useAction((mode: string) => change(mode).then(onReady), { inline: true });

  const choice = (status: Status, mode: Status["mode"], label: string) =>
    status.mode === mode ? (
      <Badge tone="ok">{t("In use")}</Badge>
    ) : (
      <Button
        variant={!status.mode && status.https === (mode === "serve") ? "primary" : "default"}
        disabled={use.busy}
        onClick={() => use.run(mode as string)}
      >
        {label}
      </Button>
    );

  const running = (status: Status) => (
    <>
      <List>
        <Row
          icon={Lock}
          title={`https://${status.name}`}
          subtitle={
            status.https
              ? t("Best: dictation, notifications and installing need HTTPS.")
              : t("Needs MagicDNS and HTTPS certificates, in Tailscale's admin console.")
          }
        >
          {status.https ? (
            choice(status, "serve", t("Use HTTPS"))
          ) : (
            <Button href="https://login.tailscale.com/admin/dns">{t("Open console")}</Button>
          )}
        </Row>
        <Row icon={Network} title={status.address} subtitle={t("Plain HTTP, inside Tailscale's encryption.")}>
          {choice(status, "address", t("Use address"))}
        </Row>
      </List>
      {!status.phones.length && (
        <Notice>{t("No phone is in your tailnet yet. Install Tailscale on it, with the same account.")}</Notice>
      )}
      <ErrorNotice error={use.error} />
      {status.mode && (
        <div className="inline">
          <Button variant="primary" icon={QrCode} onClick={onReady}>
            {t("Show QR code")}
          </Button>
          <Button variant="ghost" onClick={() => setLeaving(true)}>
            {t("Turn off")}
          </Button>
        </div>
      )}
    </>
  );

  return (
    <Card
      title={t("Tailscale")}
      className="access-card"
      description={t("Reach Hermes from your phone, anywhere, without opening it to the internet.")}
      actions={<IconButton icon={RotateCw} label={t("Check again")} onClick={() => query.mutate()} />}
    >
      <Loaded query={query}>
        {(status) =>
          status.state === "running" ? (
            running(status)
          ) : (
            <Notice
              actions={
                status.state === "missing" && (
                  <Button href="https://tailscale.com/download">{t("Get Tailscale")}</Button>
                )
              }
            >
              {MISSING[status.state]} <span className="muted">{said(status.detail)}</span>
            </Notice>
          )
        }
      </Loaded>
      {leaving && (
        <FormDialog
          title={t("Turn off Tailscale access?")}
          submit={t("Turn off")}
          danger
          onSubmit={() => change("off")}
          onClose={() => setLeaving(false)}
        >
          {t("Devices that use {url} lose their connection. Only this machine can turn it on again.", { url })}
        </FormDialog>
      )}
    </Card>
  );
}
