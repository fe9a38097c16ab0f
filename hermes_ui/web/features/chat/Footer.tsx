import { ChevronLeft, ChevronRight, GitBranch, Pencil, RotateCw } from "lucide-react";
import {
  formatCompact,
  formatCost,
  formatDate,
  formatDuration,
  formatTime,
  type Message,
  serverNow,
  t,
} from "../../lib";
import { CopyButton, IconButton, toast, useAction } from "../../ui";
import { fork, resend, switchBranch } from "./actions";
import type { MessageProps } from "./MessageView";
import { textOf } from "./reducer";
import { ReadAloud } from "./speech";

function figures({ model, input_tokens, output_tokens, seconds, cost }: NonNullable<Message["stats"]>): string {
  const tokens = { input: formatCompact(input_tokens), output: formatCompact(output_tokens) };
  return [
    model,
    input_tokens + output_tokens > 0 && t("{input} in, {output} out", tokens),
    formatDuration(seconds),
    cost === null ? t("cost unknown") : formatCost(cost),
  ]
    .filter(Boolean)
    .join(" · ");
}

/** A finished message's branch switcher, buttons and figures. */
export function Footer({ id, message, prompt, locked, edit }: MessageProps & { edit: () => void }) {
  const { role, siblings, stats, time } = message;
  const { run, busy } = useAction((work: () => Promise<void>) => work());
  const shared = { small: true, disabled: locked || busy };
  const text = textOf(message);

  const step = (by: number) => {
    const branch = siblings?.branches[siblings.index + by];
    return {
      ...shared,
      disabled: shared.disabled || !branch,
      onClick: () => branch && run(() => switchBranch(id, branch)),
    };
  };
  const forkHere = async () => {
    await fork(id, message.id);
    toast(t("Forked. Later messages are kept on the other branch."));
  };

  return (
    <div className="chat-footer">
      {siblings && (
        <span className="chat-branches">
          <IconButton icon={ChevronLeft} label={t("Previous branch")} {...step(-1)} />
          {`${siblings.index + 1}/${siblings.branches.length}`}
          <IconButton icon={ChevronRight} label={t("Next branch")} {...step(1)} />
        </span>
      )}
      <span className="chat-buttons">
        {text && <CopyButton small text={text} label={t("Copy text")} />}
        {text && role === "assistant" && <ReadAloud />}
        {role === "user" && <IconButton icon={Pencil} label={t("Edit")} {...shared} onClick={edit} />}
        {role === "assistant" && prompt && (
          <IconButton
            icon={RotateCw}
            label={t("Answer again")}
            {...shared}
            onClick={() => run(() => resend(id, prompt))}
          />
        )}
        <IconButton icon={GitBranch} label={t("Fork from here")} {...shared} onClick={() => run(forkHere)} />
      </span>
      <span className="chat-figures" title={formatDate(time)}>
        {stats ? figures(stats) : serverNow() - time < 43_200 ? formatTime(time) : formatDate(time)}
      </span>
    </div>
  );
}
