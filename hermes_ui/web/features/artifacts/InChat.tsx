import { Play } from "lucide-react";
import { type Slots, t } from "../../lib";
import { attempt, Button } from "../../ui";
import { kindIcon } from "../../ui/preview/kinds";
import { show, showFound, useArtifacts } from "./store";
import "./artifacts.css";

const MAX_CHIPS = 6;

/** The files that a reply made. */
export function Chips({ sessionId, message }: Slots["messageFooter"]) {
  // Only to spare the request in a chat of plain talk: the server decides what is an artifact.
  const possible = message.parts.some(
    (part) => part.kind === "tool" || (part.kind === "text" && /\w\.[a-z]{2}/i.test(part.text)),
  );
  const finished = message.role === "assistant" && message.status !== "streaming";
  const { data } = useArtifacts(finished && possible ? sessionId : null);
  const files = data?.artifacts.filter(({ path, inline, message_id }) => path && !inline && message_id === message.id);
  if (!files?.length) return null;
  return (
    <div className="inline">
      {files.slice(0, MAX_CHIPS).map((file) => (
        <Button
          key={file.id}
          small
          icon={kindIcon(file.kind)}
          onClick={() => attempt(() => showFound(file, sessionId))}
        >
          {file.name}
        </Button>
      ))}
    </div>
  );
}

export function PreviewButton(block: Slots["codeAction"]) {
  if (!/^(html|svg|csv|tsv)$/.test(block.language)) return null;
  return (
    <Button small variant="ghost" icon={Play} onClick={() => show(block)}>
      {t("Preview")}
    </Button>
  );
}
