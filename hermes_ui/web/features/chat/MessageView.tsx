import { CirclePause, CircleStop, Clock, RotateCw, ShieldQuestion } from "lucide-react";
import { memo, useState } from "react";
import { type AttachmentPart, agentName, getAgent, type Message, t, useSaid } from "../../lib";
import { Avatar, Button, cx, Notice, Slot, useAction } from "../../ui";
import { resend, say } from "./actions";
import { Editor } from "./Editor";
import { Footer } from "./Footer";
import { type Outgoing, takeBack } from "./outbox";
import { Parts } from "./Parts";
import { textOf } from "./reducer";

/** The user's words are shown as typed. */
function Bubble({ text, files }: { text: string; files: AttachmentPart[] }) {
  return (
    <>
      {files.length > 0 && (
        <div className="chat-files">
          {files.map((part) => (
            <Slot key={part.path} name="attachment" part={part} />
          ))}
        </div>
      )}
      {text && (
        <div className="chat-bubble" dir="auto">
          {text}
        </div>
      )}
    </>
  );
}

/** A message that the server does not have yet. */
export function Unsent({ item }: { item: Outgoing }) {
  return (
    <article className="chat-message chat-user" aria-label={t("You")}>
      <Bubble text={item.message} files={item.files} />
      <div className="chat-footer">
        {item.waiting && (
          <>
            <span className="chat-mark">
              <Clock size="1.1em" />
              {t("Will be sent when the connection is back")}
            </span>
            <Button small variant="ghost" onClick={() => takeBack(item)}>
              {t("Cancel")}
            </Button>
          </>
        )}
      </div>
    </article>
  );
}

export interface MessageProps {
  /** The chat's id. */
  id: string;
  message: Message;
  /** The id of the user's message that this one answers. */
  prompt?: string;
  /** The chat's course cannot be changed now. */
  locked: boolean;
  last: boolean;
  found: boolean;
}

/** How a reply ended, unless it simply finished, and a claim in it that no tool backs. */
function Outcome({ id, message, prompt, locked, last }: MessageProps) {
  const { status, error, unverified } = message;
  const said = useSaid();
  const retry = useAction(resend);
  const way = prompt && last && !locked && (
    <Button small icon={RotateCw} busy={retry.busy} onClick={() => retry.run(id, prompt)}>
      {t("Retry")}
    </Button>
  );
  const verify = () =>
    say(
      id,
      t("You said: “{claim}”. Use your tools to check whether that is true, and report what you find.", {
        claim: unverified ?? "",
      }),
    );
  return (
    <>
      {(status === "stopped" || status === "paused") && (
        <div className="chat-mark">
          {status === "paused" ? <CirclePause size="1.1em" /> : <CircleStop size="1.1em" />}
          {status === "paused" ? t("Paused") : t("Stopped")}
        </div>
      )}
      {status === "failed" && (
        <Notice tone="danger" title={t("The reply failed.")} actions={way}>
          {error && said(error)}
        </Notice>
      )}
      {status === "interrupted" && (
        <Notice tone="warn" title={t("Interrupted.")} actions={way}>
          {error
            ? said(error)
            : t("The reply was cut off. What you see is kept, and Hermes reads it on the next turn.")}
        </Notice>
      )}
      {status === "done" && message.parts.length === 0 && (
        <Notice actions={way}>{t("The model answered with nothing.")}</Notice>
      )}
      {unverified && (
        <Notice
          tone="warn"
          icon={ShieldQuestion}
          title={t("No tool ran in this reply.")}
          actions={
            <Button small onClick={verify}>
              {t("Ask Hermes to verify")}
            </Button>
          }
        >
          {t("This claim is unchecked: “{claim}”", { claim: unverified })}
        </Notice>
      )}
    </>
  );
}

export const MessageView = memo((props: MessageProps) => {
  const { id, message, last, found } = props;
  const [editing, setEditing] = useState(false);
  const { role, speaker } = message;
  const streaming = message.status === "streaming";
  const [streamed] = useState(streaming);
  const name = role === "user" ? t("You") : role === "notice" ? t("Notice") : agentName(speaker ?? getAgent());

  function body() {
    if (role !== "user") return <Parts id={id} parts={message.parts} streaming={streaming} />;
    const text = textOf(message);
    if (!editing) return <Bubble text={text} files={message.parts.filter((part) => part.kind === "attachment")} />;
    const save = (edited: string) => resend(id, message.id, edited);
    return <Editor id={id} text={text} submit={t("Resend")} onSave={save} onClose={() => setEditing(false)} />;
  }

  return (
    <article
      className={cx(
        "chat-message",
        `chat-${role}`,
        last && "chat-last",
        found && "chat-found",
        streaming && !message.parts.length && "chat-blank",
        streamed && "chat-streamed",
      )}
      aria-label={name}
    >
      {role === "assistant" && <Speaker name={speaker} />}
      {body()}
      {role === "assistant" && !streaming && <Outcome {...props} />}
      {!streaming && <Slot name="messageFooter" sessionId={id} message={message} />}
      {role !== "notice" && !streaming && !editing && <Footer {...props} edit={() => setEditing(true)} />}
    </article>
  );
});

const Speaker = memo(({ name }: { name?: string }) => (
  <div className={cx("chat-speaker", name && "chat-named")}>
    <Avatar agent={name ?? getAgent()} size={26} />
    {name && agentName(name)}
  </div>
));
