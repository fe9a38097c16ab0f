import { Square } from "lucide-react";
import { formatDuration, t, useNow, useSaid } from "../../lib";
import { attempt, Button, Spinner } from "../../ui";
import { stop } from "./actions";
import type { Status } from "./reducer";

/** After this many seconds a wait is worth explaining. */
const LONG_WAIT = 10;

const PHASES: Record<Status["phase"], string> = {
  starting: t("Thinking"),
  waiting: t("Waiting for the model"),
  busy: t("Hermes is busy"),
  retrying: t("Trying again"),
  reconnecting: t("Reconnecting to Hermes"),
  stopping: t("Stopping"),
};

/** Says what a run that gives no output is waiting for, and for how long. */
export function Waiting({ id, status: { phase, detail, since } }: { id: string; status: Status }) {
  const seconds = Math.floor(useNow() - since);
  const said = useSaid();
  const worrying = seconds >= LONG_WAIT || !["starting", "waiting", "stopping"].includes(phase);
  return (
    <div className="chat-waiting" role="status" data-tone={worrying ? "warn" : "accent"}>
      <Spinner />
      <span>
        {PHASES[phase]}
        {seconds >= 3 && <span aria-hidden>{` · ${formatDuration(seconds)}`}</span>}
        {detail && <small>{said(detail)}</small>}
      </span>
      {worrying && phase !== "stopping" && (
        <Button small icon={Square} onClick={() => attempt(() => stop(id))}>
          {t("Stop waiting")}
        </Button>
      )}
    </div>
  );
}
