import { useState } from "react";
import { api, language, remember, t, useApi, useSetting } from "../../lib";
import { attempt, Button, Card, Combo, ErrorNotice, Field, Switch, toast, useForm } from "../../ui";
import { useTyped } from "../../ui/typed";
import { canNotify, chime, isOn, registerWorker, type Signal } from "./signals";

function useSignal(signal: Signal): [boolean, (on: boolean) => void] {
  const [on, setOn] = useState(() => isOn(signal));
  return [on, (value) => remember(`alerts.${signal}`, value) && setOn(value)];
}

function InBrowser() {
  const [sound, setSound] = useSignal("sound");
  const [notify, setNotify] = useSignal("notify");

  async function allow(on: boolean) {
    if (on && (await Notification.requestPermission()) !== "granted") {
      throw new Error(t("Notifications are blocked. Allow them in the browser's settings for this site."));
    }
    setNotify(on);
    if (on) await registerWorker();
  }

  return (
    <Card
      title={t("In this browser")}
      description={t("When a reply ends, fails or needs approval while you look elsewhere, the tab's title counts it.")}
    >
      <Switch
        label={t("Play a sound")}
        checked={sound}
        onChange={(on) => {
          setSound(on);
          if (on) chime();
        }}
      />
      <Switch
        label={t("Show a notification")}
        hint={
          !canNotify() &&
          (isSecureContext
            ? t("Add Hermes UI to your home screen first.")
            : t("Notifications need HTTPS. Settings > Remote Access can set it up."))
        }
        disabled={!canNotify()}
        checked={notify && canNotify() && Notification.permission === "granted"}
        onChange={(on) => attempt(() => allow(on))}
      />
    </Card>
  );
}

function ByMessage() {
  const [channel, setChannel] = useSetting("alert_channel", "");
  const state = useApi<{ channels: { target: string; label: string }[]; error: string | null }>("alerts").data;
  async function choose(target: string) {
    if (target) await api.post(`alerts/test?language=${language}`, { channel: target });
    await setChannel(target);
    toast(target ? t("Sent a test message. Alerts go there now.") : t("Turned off"));
  }
  const { field, run, busy, error } = useTyped("alert_channel", channel, choose);
  const { submit } = useForm(run);

  return (
    <Card
      title={t("On a locked phone")}
      description={t("When no browser is watching, Hermes messages you the chat's title and a link to it.")}
    >
      <form className="stack" onSubmit={submit}>
        <Field
          label={t("Messaging channel")}
          hint={t("A platform that Hermes is connected to, such as telegram, or one chat on it: discord:#ops")}
        >
          <Combo offers={state?.channels.map(({ target, label }) => ({ value: target, label })) ?? []} {...field} />
        </Field>
        <ErrorNotice error={error ?? (channel && state?.error)} />
        <div className="inline">
          <Button type="submit" variant={channel ? "default" : "primary"} busy={busy}>
            {channel ? t("Test and save") : t("Test and turn on")}
          </Button>
          {channel && (
            <Button variant="ghost" onClick={() => attempt(() => choose(""))}>
              {t("Turn off")}
            </Button>
          )}
        </div>
      </form>
    </Card>
  );
}

export default function Settings() {
  return (
    <>
      <InBrowser />
      <ByMessage />
    </>
  );
}
