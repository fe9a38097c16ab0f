import { ArrowDown, MessageSquareOff } from "lucide-react";
import { type ReactNode, useEffect, useLayoutEffect, useState } from "react";
import { getAgent, t } from "../../lib";
import { Button, cx, Empty, Failure, IconButton, Loading, useAction } from "../../ui";
import { useTurns } from "./actions";
import { MessageView, Unsent } from "./MessageView";
import { useOutbox } from "./outbox";
import { load, loadOlder, useLive, useLoadError, useTranscript } from "./store";
import { onGrowth } from "./useGrowingText";
import { useWindow } from "./useWindow";
import { Waiting } from "./Waiting";

interface Props {
  /** Null for a chat that has not begun. */
  id: string | null;
  /** The message to show: its id, or one of its rows in state.db. */
  row?: string | null;
  /** Leaves out the controls that change the chat's course. */
  aside?: boolean;
  /** Shown while there is no message. */
  children?: ReactNode;
}

/** A chat's messages. Give it the chat's id as its key. */
export function Transcript({ id, row, aside, children }: Props) {
  useLive(id);
  const transcript = useTranscript(id, (whole) => whole);
  const error = useLoadError(id);
  const { messages = [], run = null, next = null } = transcript ?? {};
  const unsent = useOutbox((outbox) => outbox.items).filter(
    (item) =>
      item.session_id === id &&
      item.agent === getAgent() &&
      !messages.some(({ request_id }) => request_id === item.request_id),
  );

  const older = useAction(loadOlder, { inline: true });
  const { scroller, content, start, end, following, controls } = useWindow(
    messages.map((message) => message.id),
    () => id && next && !older.busy && !older.error && older.run(id),
  );
  useEffect(() => useTurns.subscribe(controls.toEnd), [controls]);
  useEffect(() => onGrowth(id, controls.keepUp), [id, controls]);

  const [found, setFound] = useState<{ id?: string }>({});
  useEffect(() => {
    if (id && row) void load(id, getAgent(), row).then((id) => setFound({ id }));
  }, [id, row]);
  const [target, setTarget] = useState(found);
  useLayoutEffect(() => {
    if (found.id) controls.include(found.id);
    setTarget(found);
  }, [found, controls]);
  useLayoutEffect(() => {
    const hit = target.id && content.current?.querySelector(".chat-found");
    if (hit) controls.scrollTo(hit);
  }, [target, content, controls]);

  const vacant = messages.length + unsent.length === 0;
  function placeholder() {
    if (!id || transcript) return vacant ? children : null;
    if (error?.status !== 404) return error ? <Failure error={error} retry={() => load(id)} /> : <Loading />;
    return (
      <Empty icon={MessageSquareOff} title={t("Chat not found")} action={<Button href="#/">{t("New chat")}</Button>}>
        {error.message}
      </Empty>
    );
  }

  const atEnd = end === messages.length;
  return (
    <div className="chat-view">
      {/* biome-ignore lint/a11y/noNoninteractiveTabindex: a keyboard must be able to scroll it */}
      <div className="chat-scroller" ref={scroller} tabIndex={0}>
        <div
          ref={content}
          className={cx(
            "chat-log",
            vacant && "chat-vacant",
            following && "chat-following",
            !!run?.approvals.length && "chat-asking",
          )}
          role="log"
          aria-label={aside ? t("Side question") : t("Conversation")}
          aria-busy={run !== null}
          onClickCapture={({ target }) => (target as Element).closest(".chat-fold") && controls.stay()}
        >
          {id && (next || start > 0) && (
            <Button small variant="ghost" className="chat-older" busy={older.busy} onClick={() => older.run(id)}>
              {t("Earlier messages")}
            </Button>
          )}
          {id &&
            messages
              .slice(start, end)
              .map((message, offset) => (
                <MessageView
                  key={message.id}
                  id={id}
                  message={message}
                  prompt={messages[start + offset - 1]?.role === "user" ? messages[start + offset - 1]?.id : undefined}
                  locked={aside || run !== null}
                  last={start + offset === messages.length - 1}
                  found={message.id === target.id}
                />
              ))}
          {id && run?.status && atEnd && run.approvals.length === 0 && <Waiting id={id} status={run.status} />}
          {atEnd && unsent.map((item) => <Unsent key={item.request_id} item={item} />)}
          {placeholder()}
        </div>
      </div>
      {!following && messages.length > 0 && (
        <IconButton className="chat-to-end" icon={ArrowDown} label={t("Jump to the end")} onClick={controls.toEnd} />
      )}
    </div>
  );
}
