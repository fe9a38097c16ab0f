import { Paperclip } from "lucide-react";
import { type DragEvent, type ReactNode, useEffect, useState } from "react";
import { agentName, chatHref, emit, isChannel, navigate, t, useAgent, useChatId, useRoute } from "../../lib";
import { Avatar, Slot } from "../../ui";
import { BaseContext } from "../../ui/markdown";
import { Approvals } from "./Approvals";
import { Composer } from "./Composer";
import { useChatState } from "./state";
import { useTranscript } from "./store";
import { Transcript } from "./Transcript";
import { Work } from "./Work";
import "./chat.css";
import "./composer.css";

function Welcome() {
  const agent = useAgent();
  const channel = isChannel(useChatId());
  return (
    <div className="chat-welcome">
      <Avatar agent={agent} size={56} />
      <h2>{t("What shall we work on?")}</h2>
      <p className="muted">
        {channel
          ? t("The members of this channel answer in turn. Type @ to ask just one.")
          : t("{name} can run commands, edit files, search the web and remember what matters.", {
              name: agentName(agent),
            })}
      </p>
      {!channel && <Slot name="chatWelcome" />}
    </div>
  );
}

/** Makes an element take dropped files. */
function useDrop() {
  const [over, setOver] = useState(false);
  const forFiles = (handle: (event: DragEvent) => void) => (event: DragEvent) => {
    if (!event.dataTransfer.types.includes("Files")) return;
    event.preventDefault();
    handle(event);
  };
  const handlers = {
    onDragOver: forFiles(() => setOver(true)),
    onDragLeave: forFiles(({ currentTarget, relatedTarget }) => setOver(currentTarget.contains(relatedTarget as Node))),
    onDrop: forFiles(({ dataTransfer }) => {
      setOver(false);
      emit("composer.files", { files: [...dataTransfer.files] });
    }),
  };
  return { over, handlers };
}

/** A reply's relative links and pictures start from the folder in which its tools work. */
function InFolder({ id, children }: { id: string | null; children: ReactNode }) {
  return (
    <BaseContext.Provider value={useChatState(id)?.settings.workspace ?? undefined}>{children}</BaseContext.Provider>
  );
}

export function ChatScreen() {
  const id = useChatId();
  const { query } = useRoute();
  const { over, handlers } = useDrop();

  // A link to a branch or a rotation leads to its chat.
  const chatId = useTranscript(id, (transcript) => transcript?.session_id ?? id);
  useEffect(() => {
    if (chatId !== id) navigate(`${chatHref(chatId)}?${query}`.replace(/\?$/, ""), { replace: true });
  }, [chatId, id, query]);

  return (
    <div className="chat" {...handlers}>
      <InFolder id={id}>
        <Transcript key={id} id={id} row={query.get("row") ?? query.get("message")}>
          <Welcome />
        </Transcript>
      </InFolder>
      <div className="chat-dock">
        <div className="chat-above">
          <Approvals id={id} />
          {id && <Work key={id} id={id} />}
        </div>
        <Composer id={id} />
      </div>
      {over && (
        <div className="chat-drop">
          <Paperclip />
          {t("Drop to attach")}
        </div>
      )}
    </div>
  );
}
