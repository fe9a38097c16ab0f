import { ArrowUp, MessageCircleQuestion, Square } from "lucide-react";
import { useState } from "react";
import { t, useChatId } from "../../lib";
import { attempt, Empty, ErrorNotice, IconButton, Select, useForm } from "../../ui";
import { Approvals } from "./Approvals";
import { askAside, stop } from "./actions";
import { setDraft, useDraft } from "./drafts";
import { useChatState } from "./state";
import { keyOf, useStreamId } from "./store";
import { Transcript } from "./Transcript";

/** The open chat's side questions, the newest in front. */
export default function Aside() {
  const chat = useChatId();
  const asides = useChatState(chat)?.asides ?? [];
  const [picked, pick] = useState({ id: "", among: asides });
  const id = (picked.among.join() === asides.join() && picked.id) || (asides.at(-1) ?? null);
  const running = useStreamId(id);
  const key = `aside.${keyOf(chat)}`;
  const question = useDraft(key);
  const ask = useForm(() => askAside(chat, question.trim()).then(() => setDraft(key, "")));

  return (
    <div className="chat chat-aside">
      {id && asides.length > 1 && (
        <Select
          label={t("Side questions")}
          value={id}
          options={asides.map((value, index) => ({ value, label: t("Side question {n}", { n: index + 1 }) }))}
          onChange={(chosen) => pick({ id: chosen, among: asides })}
        />
      )}
      {id ? (
        <Transcript key={id} id={id} aside />
      ) : (
        <Empty icon={MessageCircleQuestion} title={t("Ask on the side")}>
          {t(
            "Hermes answers with this chat in mind, while it goes on working. Nothing here enters the chat's history.",
          )}
        </Empty>
      )}
      <div className="chat-dock">
        <div className="chat-above">
          <Approvals id={id} />
          <ErrorNotice error={ask.error} />
        </div>
        <form className="chat-tools" onSubmit={ask.submit}>
          <input
            aria-label={t("Ask on the side")}
            placeholder={t("Ask on the side")}
            value={question}
            onChange={(event) => setDraft(key, event.target.value)}
          />
          {running && (
            <IconButton
              variant="default"
              className="chat-stop"
              icon={Square}
              label={t("Stop the side question")}
              onClick={() => attempt(() => stop(id))}
            />
          )}
          <IconButton
            type="submit"
            variant="primary"
            icon={ArrowUp}
            label={t("Ask")}
            busy={ask.busy}
            disabled={!question.trim()}
          />
        </form>
      </div>
    </div>
  );
}
