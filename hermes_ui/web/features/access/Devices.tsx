import { KeyRound, MonitorSmartphone, Plus } from "lucide-react";
import { useState } from "react";
import { api, formatDate, formatRelative, named, setConnection, t, useApi } from "../../lib";
import { Badge, Button, Card, CopyButton, FormDialog, List, Loaded, NameDialog, Notice, Row } from "../../ui";

interface Device {
  id: string;
  name: string;
  kind: "link" | "password" | "local" | "token" | "extension";
  created: number;
  last_seen: number | null;
  current: boolean;
}

async function revoke(device: Device | "all") {
  if (device === "all") await api.delete("devices");
  else if (!device.current) await api.delete(`devices/${device.id}`);
  else {
    await api.post("logout");
    setConnection("signed_out");
    location.reload();
  }
}

export function Devices({ remote, onAdd }: { remote: boolean; onAdd: () => void }) {
  const query = useApi<{ devices: Device[] }>("devices");
  const [doomed, setDoomed] = useState<Device | "all">();
  const [naming, setNaming] = useState(false);
  const [token, setToken] = useState<string>();
  const verb = (device: Device | "all") => (device !== "all" && device.current ? t("Sign out") : t("Revoke"));

  const row = (device: Device) => (
    <Row
      key={device.id}
      icon={device.kind === "token" ? KeyRound : MonitorSmartphone}
      title={named(device.name)}
      subtitle={
        device.current ? (
          <Badge tone="accent">{t("This device")}</Badge>
        ) : device.last_seen ? (
          t("Added {date}, last used {time}", {
            date: formatDate(device.created, { dateStyle: "medium" }),
            time: formatRelative(device.last_seen),
          })
        ) : (
          t("Never used")
        )
      }
    >
      <Button small variant="ghost" onClick={() => setDoomed(device)}>
        {verb(device)}
      </Button>
    </Row>
  );

  return (
    <Card
      title={t("Devices")}
      className="access-card"
      description={
        remote
          ? t("Everybody must sign in, on this machine too.")
          : t("Only this machine can connect, and only your account on it or a device listed here.")
      }
    >
      <Loaded query={query}>{({ devices }) => devices.length > 0 && <List>{devices.map(row)}</List>}</Loaded>
      {token && (
        <>
          <Notice tone="ok">{t("Copy the token now: it is not shown again. It can do all that you can.")}</Notice>
          <div className="access-copy">
            <code>{`Authorization: Bearer ${token}`}</code>
            <CopyButton text={token} label={t("Copy token")} />
          </div>
        </>
      )}
      <div className="inline">
        <Button icon={Plus} onClick={onAdd}>
          {t("Add a device")}
        </Button>
        <Button icon={KeyRound} onClick={() => setNaming(true)}>
          {t("New token")}
        </Button>
        {query.data?.devices.some((device) => !device.current) && (
          <Button variant="ghost" onClick={() => setDoomed("all")}>
            {t("Revoke all others")}
          </Button>
        )}
      </div>
      {naming && (
        <NameDialog
          title={t("A token for a script")}
          submit={t("Create")}
          maxLength={80}
          onName={async (name) => setToken((await api.post<{ token: string }>("devices", { name })).token)}
          onClose={() => setNaming(false)}
        />
      )}
      {doomed && (
        <FormDialog
          title={doomed === "all" ? t("Revoke all others") : doomed.name}
          submit={verb(doomed)}
          danger
          onSubmit={() => revoke(doomed).then(() => setToken(undefined))}
          onClose={() => setDoomed(undefined)}
        >
          {t("Access ends at once. Getting back in takes a new link, a new token or the password.")}
        </FormDialog>
      )}
    </Card>
  );
}
