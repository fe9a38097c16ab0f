import { useState } from "react";
import { api, t, useApi } from "../../lib";
import { Button, Card, Facts, Field, FormDialog, toast, VERBATIM } from "../../ui";
import { type Rules, staySignedIn } from "./rules";

const savePassword = ({ password = "" }) => staySignedIn(() => api.put("access/password", { password }));

export function Password({ source }: { source: Rules["password"] }) {
  const [dialog, setDialog] = useState<"set" | "remove">();
  const label = source ? t("Change password") : t("Set a password");
  return (
    <Card
      title={t("Password")}
      description={
        source === "environment"
          ? t("Set by HERMES_UI_PASSWORD.")
          : t("Optional: a way to sign in when no other device is at hand.")
      }
    >
      {source !== "environment" && (
        <div className="inline">
          <Button onClick={() => setDialog("set")}>{label}</Button>
          {source && (
            <Button variant="ghost" onClick={() => setDialog("remove")}>
              {t("Remove password")}
            </Button>
          )}
        </div>
      )}
      {dialog && (
        <FormDialog
          title={dialog === "set" ? label : t("Remove password")}
          submit={dialog === "set" ? t("Save") : t("Remove")}
          onSubmit={(values) => savePassword(values).then(() => toast(t("Saved")))}
          onClose={() => setDialog(undefined)}
        >
          {dialog === "set" && (
            <Field label={t("New password")} hint={t("At least 8 characters.")}>
              <input name="password" type="password" autoComplete="new-password" required minLength={8} />
            </Field>
          )}
          {source && t("Other devices that signed in with the old password are signed out.")}
        </FormDialog>
      )}
    </Card>
  );
}

interface Settings {
  public_url: string;
  listen_address: string;
  allowed_hosts: string[];
}

const PLAIN = { ...VERBATIM, inputMode: "url" } as const;

function saveAddresses({ allowed_hosts = "", ...others }: Record<string, string>) {
  const values = { ...others, allowed_hosts: allowed_hosts.split(/[\s,]+/).filter(Boolean) };
  return staySignedIn(() => api.patch("settings", values));
}

export function Addresses({ rules: { base_url, flags } }: { rules: Rules }) {
  const settings = useApi<Settings>("settings").data;
  const [editing, setEditing] = useState(false);
  if (!settings) return null;
  return (
    <Card
      title={t("Addresses")}
      description={t("For your own proxy, VPN or local network.")}
      actions={<Button onClick={() => setEditing(true)}>{t("Edit")}</Button>}
    >
      <Facts
        items={[
          [t("Public address"), base_url],
          [t("Also listens on"), flags.host || settings.listen_address || null],
          [t("Allowed host names"), [...flags.allow_hosts, ...settings.allowed_hosts].join(", ") || null],
        ]}
      />
      {editing && (
        <FormDialog
          title={t("Addresses")}
          submit={t("Save")}
          onSubmit={saveAddresses}
          onClose={() => setEditing(false)}
        >
          <Field label={t("Public address")} hint={t("What other devices open (public_url). Links start with it.")}>
            <input
              name="public_url"
              defaultValue={settings.public_url}
              placeholder="https://example.org/hermes"
              {...PLAIN}
            />
          </Field>
          <Field
            label={t("Also listens on")}
            hint={
              flags.host
                ? t("Set by --host.")
                : t("An IP address of this machine, or 0.0.0.0 for all. This traffic is not encrypted.")
            }
          >
            <input
              name="listen_address"
              defaultValue={flags.host ?? settings.listen_address}
              disabled={!!flags.host}
              {...PLAIN}
            />
          </Field>
          <Field label={t("Allowed host names")} hint={t("Separated by commas (allowed_hosts).")}>
            <input name="allowed_hosts" defaultValue={settings.allowed_hosts.join(", ")} {...PLAIN} />
          </Field>
          <p className="muted small">
            {t("With any of these set, everybody must sign in. This browser stays signed in.")}
          </p>
        </FormDialog>
      )}
    </Card>
  );
}
