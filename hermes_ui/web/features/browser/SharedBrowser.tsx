import "./browser.css";
import { Download, Globe } from "lucide-react";
import { useState } from "react";
import { api, emit, formatTime, language, refresh, said, t, useApi, useSetting, withQuery } from "../../lib";
import {
  attempt,
  Button,
  Card,
  Dot,
  Empty,
  ErrorNotice,
  List,
  Loaded,
  Row,
  Switch,
  Time,
  useForm,
  VERBATIM,
  withCode,
} from "../../ui";

interface Status {
  /** `until` is set for the connected one. */
  browsers: { id: string; name: string; until: number | null }[];
  log: { id: number; time: number; agent: string; action: string; detail: string; url: string; error: string }[];
}

async function allow(browser: boolean) {
  await (browser ? api.post("plugin", { browser }) : api.patch("settings", { browser }));
  await Promise.all([refresh("settings"), refresh("plugin")]);
  if (browser) emit("plugin.offer");
}

function Pairing() {
  const [code, setCode] = useState("");
  const pair = useForm(() => api.post("browser/pair", { code }).then(() => setCode("")));
  const address = location.origin + location.pathname;
  return (
    <Card title={t("Add a browser")}>
      <ol className="browser-steps">
        <li>
          <p>{t("On a computer with Chrome, download the extension and unzip it.")}</p>
          <Button icon={Download} download href={api.url(withQuery("browser/extension.zip", { address, language }))}>
            {t("Download the extension")}
          </Button>
        </li>
        <li>{withCode(t("In `chrome://extensions`, turn on Developer mode and load that folder unpacked."))}</li>
        <li>
          <p>{t("Press Pair in the extension, and enter the code that it shows.")}</p>
          <form className="inline" onSubmit={pair.submit}>
            <input
              className="mono"
              aria-label={t("Pairing code")}
              {...VERBATIM}
              required
              value={code}
              onChange={(event) => setCode(event.target.value)}
            />
            <Button type="submit" variant="primary" busy={pair.busy}>
              {t("Approve")}
            </Button>
          </form>
        </li>
      </ol>
      <ErrorNotice error={pair.error} />
    </Card>
  );
}

const browserRow = ({ id, name, until }: Status["browsers"][number]) => (
  <Row
    key={id}
    lead={<Dot tone={until ? "ok" : "neutral"} />}
    title={said(name)}
    subtitle={
      until
        ? t("Connected until {time}", { time: formatTime(until) })
        : t("Off or away. Switch it on in the extension.")
    }
  >
    {until && (
      <Button small onClick={() => attempt(() => api.post("browser/off"))}>
        {t("Switch off")}
      </Button>
    )}
    <Button small variant="ghost" onClick={() => attempt(() => api.delete(`devices/${id}`))}>
      {t("Revoke")}
    </Button>
  </Row>
);

const logRow = ({ id, time, agent, action, detail, url, error }: Status["log"][number]) => (
  <Row
    key={id}
    lead={<Dot tone={error ? "danger" : "ok"} />}
    title={`${action} ${detail}`}
    subtitle={[agent !== "default" && agent, url, said(error)].filter(Boolean).join(" · ")}
  >
    <span className="muted small">
      <Time time={time} />
    </span>
  </Row>
);

export default function SharedBrowser() {
  const query = useApi<Status>("browser");
  const [allowed] = useSetting("browser", false);
  return (
    <Loaded query={query}>
      {({ browsers, log }) => (
        <>
          <Card
            title={t("Shared browser")}
            description={t(
              "Hermes works in your own Chrome, signed in as you: only in the purple Hermes tab group, only while you have it switched on, and never in a password field.",
            )}
          >
            <Switch
              label={t("Let Hermes use the browser tabs that you share")}
              checked={allowed}
              onChange={(on) => attempt(() => allow(on))}
            />
            {browsers.length > 0 && <List>{browsers.map(browserRow)}</List>}
          </Card>
          {allowed && <Pairing />}
          <Card title={t("What Hermes did")}>
            {log.length ? (
              // biome-ignore lint/a11y/noNoninteractiveTabindex: it scrolls, so the keyboard must reach it
              <div className="browser-log" tabIndex={0}>
                <List>{log.map(logRow)}</List>
              </div>
            ) : (
              <Empty icon={Globe} title={t("Nothing yet")}>
                {t("Switch a browser on, and ask Hermes to do something in it.")}
              </Empty>
            )}
          </Card>
        </>
      )}
    </Loaded>
  );
}
