import { useState } from "react";
import { said, t, useApi } from "../../lib";
import { Card, CopyButton, Loaded, Notice } from "../../ui";
import { Addresses, Password } from "./Addresses";
import { Devices } from "./Devices";
import { Pairing } from "./Pairing";
import type { Rules } from "./rules";
import { Tailscale } from "./Tailscale";
import "./access.css";

const service = ({ program }: Rules) => `${program} service install`;

export default function Remote() {
  const query = useApi<Rules>("access");
  // The cards' own data loads while the rules do.
  useApi("tailscale");
  useApi("devices");
  useApi("settings");
  const [pairing, setPairing] = useState(false);
  const pair = () => setPairing(true);
  return (
    <Loaded query={query}>
      {(rules) => (
        <>
          {rules.problem && <Notice tone="warn">{said(rules.problem)}</Notice>}
          <Tailscale url={rules.base_url} onReady={pair} />
          <Devices remote={rules.remote} onAdd={pair} />
          <Password source={rules.password} />
          <Addresses rules={rules} />
          <Card
            title={t("Always on")}
            description={t("Run this on the server to start Hermes UI at login and keep it running.")}
          >
            <div className="access-copy">
              <code>{service(rules)}</code>
              <CopyButton text={service(rules)} />
            </div>
          </Card>
          {pairing && <Pairing localOnly={rules.local_only} onClose={() => setPairing(false)} />}
        </>
      )}
    </Loaded>
  );
}
