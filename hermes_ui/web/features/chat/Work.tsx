// What stands above the composer: the work under way, its plan, and the messages that wait their turn.
import {
  ChevronUp,
  Circle,
  CircleCheck,
  CircleDot,
  CircleX,
  Clock,
  type LucideIcon,
  Pause,
  Pencil,
  Play,
  X,
} from "lucide-react";
import { useLayoutEffect, useRef, useState } from "react";
import { api, formatDuration, plural, serverNow, t } from "../../lib";
import { attempt, Button, cx, Dot, IconButton, toast, useAction } from "../../ui";
import { pause, resume, say } from "./actions";
import { restoreDraft } from "./drafts";
import { Editor } from "./Editor";
import type { Transcript } from "./reducer";
import { type ChatState, type Todo, useChatState } from "./state";
import { keyOf, useTranscript } from "./store";
import { onGrowth } from "./useGrowingText";

const TODO_MARKS: Record<string, [LucideIcon, string] | undefined> = {
  completed: [CircleCheck, t("Done")],
  in_progress: [CircleDot, t("In progress")],
  cancelled: [CircleX, t("Cancelled")],
};

const isOpen = ({ status }: Todo) => status !== "completed" && status !== "cancelled";

function TodoList({ todos }: { todos: Todo[] }) {
  return (
    <ul className="chat-todos" aria-label={t("Todos")}>
      {todos.map(({ id, content, status }) => {
        const [Icon, label] = TODO_MARKS[status] ?? [Circle, t("To do")];
        return (
          <li key={id} data-status={status}>
            <Icon size="1.1em" role="img" aria-label={label} />
            {content}
          </li>
        );
      })}
    </ul>
  );
}

function activity(transcript?: Transcript): string {
  if (!transcript?.run) return "";
  const parts = transcript.messages.at(-1)?.parts ?? [];
  const subagents = parts.filter((part) => part.kind === "subagent" && part.state === "running").length;
  if (subagents) return plural(subagents, "{n} subagent at work", "{n} subagents at work");
  const tool = parts.findLast((part) => part.kind === "tool" && part.state === "running");
  return tool?.kind === "tool" ? t("Running {tool}", { tool: tool.name }) : t("Working");
}

/** While text streams, the figure changes in the same frame as the text, which saves a frame a second. */
function Elapsed({ id, since }: { id: string; since: number }) {
  const figure = useRef<HTMLSpanElement>(null);
  useLayoutEffect(() => {
    let shown: number | undefined;
    function tick() {
      const seconds = Math.floor(serverNow() - since);
      if (seconds !== shown) figure.current?.replaceChildren(formatDuration(seconds));
      shown = seconds;
    }
    tick();
    const timer = setInterval(tick, 1000);
    const stop = onGrowth(id, tick);
    return () => {
      clearInterval(timer);
      stop();
    };
  }, [id, since]);
  return <span ref={figure} />;
}

function Banner({ id, paused, todos }: { id: string; paused: boolean; todos: Todo[] }) {
  const doing = useTranscript(id, activity);
  const started = useTranscript(id, (transcript) => transcript?.run?.started);
  const asking = useTranscript(id, (transcript) => !!transcript?.run?.approvals.length);
  const [shown, show] = useState(false);
  const toggle = useAction(() => (doing ? pause(id) : resume(id)));
  const open = todos.filter(isOpen);
  if (asking || (!doing && !paused && open.length === 0)) return null;
  return (
    <section className="chat-work" aria-label={t("Work")}>
      {shown && todos.length > 0 && <TodoList todos={todos} />}
      <div className="chat-row">
        <Dot tone={doing ? "ok" : paused ? "warn" : "neutral"} />
        <strong className="truncate">{doing || (paused ? t("Paused") : t("Unfinished"))}</strong>
        {started && <Elapsed id={id} since={started} />}
        <span className="grow truncate">
          {(open.find(({ status }) => status === "in_progress") ?? open[0])?.content}
        </span>
        {todos.length > 0 && (
          <Button
            small
            variant="ghost"
            className="chat-todo-toggle"
            icon={ChevronUp}
            aria-expanded={shown}
            onClick={() => show(!shown)}
          >
            {t("{done}/{all} todos", { done: todos.length - open.length, all: todos.length })}
          </Button>
        )}
        <Button small variant="ghost" className={cx(todos.length > 0 && "chat-wide-only")} href="#/tasks">
          {t("Tasks")}
        </Button>
        {doing && <IconButton small icon={Pause} label={t("Pause")} busy={toggle.busy} onClick={() => toggle.run()} />}
        {!doing && paused && (
          <Button small variant="primary" icon={Play} busy={toggle.busy} onClick={() => toggle.run()}>
            {t("Resume")}
          </Button>
        )}
      </div>
    </section>
  );
}

function Queue({ id, queue }: { id: string; queue: ChatState["queue"] }) {
  const [edited, edit] = useState<ChatState["queue"][number]>();
  const path = (item: { id: string }) => `chat/queue/${encodeURIComponent(item.id)}`;

  async function remove(item: ChatState["queue"][number]) {
    await api.delete(path(item));
    toast(t("Removed from the queue"), { undo: () => say(id, item.text) });
  }

  async function save(item: { id: string }, text: string) {
    if (queue.some((waiting) => waiting.id === item.id)) await api.patch(path(item), { text });
    else restoreDraft(keyOf(id), text, t("The queued message went out before your edit. Here is the new text."));
  }

  // An editor stays open when its message leaves the queue, so that the new text is not lost.
  const items = edited && !queue.some((item) => item.id === edited.id) ? [edited, ...queue] : queue;
  if (items.length === 0) return null;
  return (
    <ul className="chat-work" aria-label={t("Queue")}>
      {items.map((item) => (
        <li key={item.id} className="chat-row">
          {item.id === edited?.id ? (
            <Editor
              id={id}
              text={item.text}
              submit={t("Save")}
              onSave={(text) => save(item, text)}
              onClose={() => edit(undefined)}
            />
          ) : (
            <>
              <Clock size="1.1em" />
              <span className="grow truncate" dir="auto">
                {item.text}
              </span>
              <IconButton small icon={Pencil} label={t("Edit")} onClick={() => edit(item)} />
              <IconButton small icon={X} label={t("Remove")} onClick={() => attempt(() => remove(item))} />
            </>
          )}
        </li>
      ))}
    </ul>
  );
}

export function Work({ id }: { id: string }) {
  const { paused = false, todos = [], queue = [] } = useChatState(id) ?? {};
  return (
    <>
      <Banner id={id} paused={paused} todos={todos} />
      <Queue id={id} queue={queue} />
    </>
  );
}
