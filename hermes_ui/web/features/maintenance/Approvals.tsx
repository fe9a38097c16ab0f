import { useState } from "react";
import { api, t, useApi } from "../../lib";
import { Button, Card, ErrorNotice, List, Notice, Row, Segmented, useAction } from "../../ui";
import { useDisruptive } from "../../ui/useDisruptive";

const MODES = [
  { value: "manual", label: t("Ask me"), hint: t("Hermes asks before every risky command.") },
  { value: "smart", label: t("Smart"), hint: t("A helper model clears harmless commands; you decide on the rest.") },
  { value: "off", label: t("Never ask"), hint: t("Hermes runs risky commands without asking, in every chat.") },
] as const;

interface ApprovalSettings {
  mode: (typeof MODES)[number]["value"];
  always: { id: string; pattern: string }[];
}

export function Approvals() {
  const { data, error, mutate } = useApi<ApprovalSettings>("config/approvals");
  const set = useAction((mode: ApprovalSettings["mode"]) =>
    mutate(api.put<ApprovalSettings>("config/approvals", { mode }), { optimisticData: data && { ...data, mode } }),
  );
  const revoke = useDisruptive();
  const [revoking, setRevoking] = useState<string>();
  const hint = MODES.find(({ value }) => value === data?.mode)?.hint;
  return (
    <Card
      title={t("Approvals")}
      description={data?.mode !== "off" && hint}
      actions={data && <Segmented label={t("Approval mode")} value={data.mode} options={MODES} onChange={set.run} />}
    >
      <ErrorNotice error={error} />
      {data?.mode === "off" && <Notice tone="warn">{hint}</Notice>}
      {data && (
        <p className="muted small">
          {data.always.length > 0
            ? t("These are always allowed. Revoking one restarts the gateway, which would otherwise remember it.")
            : t("Nothing is always allowed. What you answer with “Always allow” is listed here.")}
        </p>
      )}
      {data?.always[0] && (
        <List label={t("Always allowed")}>
          {data.always.map(({ id, pattern }) => (
            <Row key={id} title={<code title={pattern}>{pattern}</code>}>
              <Button
                small
                busy={revoke.busy && revoking === id}
                onClick={() => {
                  setRevoking(id);
                  void revoke.run(async (body) => mutate(await api.delete(`config/approvals/${id}`, body)));
                }}
              >
                {t("Revoke")}
              </Button>
            </Row>
          ))}
        </List>
      )}
      {revoke.dialog}
    </Card>
  );
}
