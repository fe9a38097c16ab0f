// Messages on their way to the server. Each is saved first and tried until it is answered;
// its `request_id` makes sure that it counts once, however many tries or tabs send it.
import {
  type ApiError,
  type AttachmentPart,
  api,
  chatHref,
  followTabs,
  getAgent,
  getChatId,
  getRoute,
  getSpace,
  navigate,
  newId,
  onConnection,
  persisted,
  refresh,
  withQuery,
} from "../../lib";
import { addToTray, restoreAttached, takeAttached, trayKey } from "../../lib/attachments";
import { getDraft, restoreDraft, setDraft } from "./drafts";
import { type Choices, useFirstChoices } from "./state";
import { getTranscript, keyOf, load, recorded } from "./store";

export interface Outgoing {
  request_id: string;
  agent: string;
  session_id: string | null;
  message: string;
  files: AttachmentPart[];
  /** The tray that the files came from. */
  tray: string;
  /** The settings of a chat that this message begins. */
  first?: Choices & { workspace?: string };
  /** A try has found no server. */
  waiting?: boolean;
}

const RETRY_MS = 2000;
const TIMEOUT_MS = 20_000;

export const useOutbox = persisted<{ items: Outgoing[] }>("outbox", { items: [] });

const change = (edit: (items: Outgoing[]) => Outgoing[]) => useOutbox.setState(({ items }) => ({ items: edit(items) }));
const remove = (sent: Outgoing) => change((items) => items.filter((item) => item.request_id !== sent.request_id));

let flushing = false;
let retry: number | undefined;

export function send(session_id: string | null, message: string, files: AttachmentPart[] = []): void {
  const first = session_id
    ? undefined
    : { ...useFirstChoices.getState()[keyOf(null)], workspace: getSpace() ?? undefined };
  const item = { request_id: newId(), agent: getAgent(), session_id, message, files, tray: trayKey(session_id), first };
  change((items) => [...items, item]);
  void flush();
}

/** Moves a message back to the composer. */
export function takeBack(item: Outgoing, error?: string): void {
  restoreDraft(keyOf(item.session_id, item.agent), item.message, error);
  addToTray(item.tray, item.files);
  remove(item);
}

/** No answer from the server itself: the network is down, a proxy stands in for it, or it wants a sign-in first. */
const unanswered = ({ status, code }: ApiError) => !status || status === 401 || (status >= 502 && code === "http");

async function flush(): Promise<void> {
  if (flushing) return;
  flushing = true;
  clearTimeout(retry);
  for (let item = useOutbox.getState().items[0]; item; item = useOutbox.getState().items[0]) {
    try {
      await deliver(item);
    } catch (caught) {
      const error = caught as ApiError;
      if (unanswered(error)) {
        change((items) => items.map((other) => ({ ...other, waiting: true })));
        if (error.status !== 401) retry = setTimeout(flush, RETRY_MS);
        break;
      }
      takeBack(item, error.message);
    }
  }
  flushing = false;
}

async function deliver(item: Outgoing): Promise<void> {
  const { request_id, agent, message } = item;
  const attachments = item.files.map(({ path }) => path);
  const body = {
    request_id,
    message,
    attachments,
    ...(item.session_id ? { session_id: item.session_id } : item.first),
  };
  const path = withQuery("chat/start", { agent });
  const { session_id: id, queued } = await recorded(
    agent,
    () => api.postRepeatable<{ session_id: string; queued?: boolean }>(path, body, AbortSignal.timeout(TIMEOUT_MS)),
    (answer) => (item.session_id ? null : { id: answer.session_id, actions: [] }),
  );
  if (!item.session_id) moveInto(id, agent);
  // Its bubble stays until the server's copy is on the page.
  if (queued) await refresh("chat/state").catch(() => {});
  else if (!getTranscript(id, agent)?.messages.some((sent) => sent.request_id === request_id)) await load(id, agent);
  remove(item);
}

/** The new chat has its id now: what was meant for it, and the reader who is looking at it, move there. */
function moveInto(id: string, agent: string): void {
  const blank = keyOf(null, agent);
  change((items) =>
    items.map((item) => (item.agent === agent && !item.session_id ? { ...item, session_id: id } : item)),
  );
  useFirstChoices.setState({ [blank]: undefined });
  if (agent !== getAgent() || getRoute().screen !== "chat" || getChatId() !== null) return;
  setDraft(keyOf(id), getDraft(blank));
  setDraft(blank, "");
  restoreAttached(id, takeAttached(null));
  navigate(chatHref(id), { replace: true });
}

export function startOutbox(): void {
  followTabs("outbox", useOutbox);
  onConnection((state) => state === "online" && flush());
}
