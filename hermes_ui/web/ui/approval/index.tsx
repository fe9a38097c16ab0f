import { ShieldAlert } from "lucide-react";
import { useEffect, useState } from "react";
import { type Approval, agentName, api, formatDuration, getAgent, t, useNow } from "../../lib";
import { Button } from "../Button";
import { useAction } from "../useAction";
import "./approval.css";

const CHOICES: Record<string, string> = {
  once: t("Allow once"),
  session: t("Allow for this reply"),
  always: t("Always allow"),
  deny: t("Deny"),
};

/** A card takes no click this soon after it appears, so that one aimed at the card before cannot answer it. */
const GUARD_MS = 500;

/** Spells out the characters that could hide part of a command or turn it around. */
const visible = (command: string) =>
  command.replace(/(?![\n\t])[\p{Cc}\p{Cf}]/gu, (hidden) => `\\u{${hidden.codePointAt(0)?.toString(16)}}`);

/** A command that waits for the user's word, in full, with the choices that Hermes offers and the time left. */
export function ApprovalCard({ stream_id, approval }: { stream_id?: string; approval: Approval }) {
  const { approval_id, command, description, choices, expires_at } = approval;
  const left = Math.round(expires_at - useNow());
  const answer = useAction((choice: string) => api.postRepeatable("chat/approve", { stream_id, approval_id, choice }));
  const [ready, setReady] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setReady(true), GUARD_MS);
    return () => clearTimeout(timer);
  }, []);
  return (
    <section className="approval" aria-label={t("Approval needed")}>
      <header>
        <ShieldAlert size="1.2em" />
        <strong className="grow" role="alert">
          {t("{name} asks to run this", { name: agentName(approval.asker ?? getAgent()) })}
        </strong>
        <span role="timer">{left > 0 ? t("{time} left", { time: formatDuration(left) }) : t("Expiring")}</span>
      </header>
      <pre className="output" dir="ltr">
        {visible(command)}
      </pre>
      {description && <p className="muted small">{description}</p>}
      <div className="inline">
        {choices.map((choice) => (
          <Button
            key={choice}
            variant={choice === "once" ? "primary" : choice === "deny" ? "danger" : "default"}
            disabled={!ready || answer.busy}
            onClick={() => answer.run(choice)}
          >
            {CHOICES[choice] ?? choice}
          </Button>
        ))}
      </div>
    </section>
  );
}
