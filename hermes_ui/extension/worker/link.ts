// Pairing, switching on and off, and the long poll that runs while the browser is on.
import { type Answer, type Command, messageOf } from "../protocol";
import { isOver, notice, type Pairing, PERIODS, pairing, type Sharing, sharing } from "../state";
import { carryOut } from "./commands";
import { pause, post, Refused } from "./server";

interface News {
  own: string[];
  command?: string;
  off?: string;
}

const RETRY = [0, 250, 1000, 2000];
let stop = new AbortController();

export async function pair(typed: string): Promise<void> {
  const text = typed.trim();
  const url = /^https?:\/\//i.test(text) && URL.canParse(text) && new URL(text);
  if (!url) throw new Error("Give the address at which you open Hermes UI, beginning with http:// or https://.");
  const address = url.origin + url.pathname.replace(/\/(hermes-ui\.html)?$/, "");
  const { code, token, program } = await post<Pairing>({ address }, "pair");
  await notice.clear();
  await pairing.set({ address, token, code, program, own: [address] });
}

export async function unpair(reason?: string): Promise<void> {
  const paired = await pairing.get();
  await switchOff(reason);
  await pairing.clear();
  if (paired) void post(paired, "unpair").catch(() => {});
}

export async function switchOn(minutes: number): Promise<void> {
  if (!PERIODS.includes(minutes)) throw new Error("Choose one of the periods.");
  await notice.clear();
  const since = Date.now();
  await sharing.set({ session: crypto.randomUUID(), since, until: since + minutes * 60_000 });
}

/** Never waits for the server: the gate closes here, whatever the network does. */
export async function switchOff(reason?: string): Promise<void> {
  const [on, paired] = await Promise.all([sharing.get(), pairing.get()]);
  await sharing.clear();
  stop.abort();
  await (reason ? notice.set(reason) : notice.clear());
  if (on && paired) void post(paired, "off", { session: on.session }).catch(() => {});
}

/** Bring the badge, the alarms and the poll in line with what is stored. It takes the place of the run before. */
export async function resume(): Promise<void> {
  stop.abort();
  stop = new AbortController();
  const { signal } = stop;
  const [on, paired] = await Promise.all([sharing.get(), pairing.get()]);
  await chrome.action.setBadgeText({ text: on ? "ON" : "" });
  if (!paired || !(on || paired.code)) return void chrome.alarms.clearAll();
  // If Chrome ends the worker anyway, an alarm starts it again.
  await chrome.alarms.create("revive", { periodInMinutes: 0.5 });
  if (on) await chrome.alarms.create("expire", { when: on.until });
  // Any call to Chrome restarts the 30 seconds after which it ends an idle worker.
  const awake = setInterval(chrome.runtime.getPlatformInfo, 15_000);
  try {
    await keepTrying(paired, signal, () => (on ? poll(paired, on, signal) : awaitApproval(paired, signal)));
  } finally {
    clearInterval(awake);
  }
}

export async function expire(): Promise<void> {
  const on = await sharing.get();
  if (on && isOver(on)) await switchOff("The time ran out.");
}

async function keepTrying(paired: Pairing, signal: AbortSignal, step: () => Promise<void>): Promise<void> {
  for (let failures = 0; await expire().then(() => !signal.aborted);) {
    try {
      await step();
      if (failures && !signal.aborted) await notice.clear();
      failures = 0;
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Refused && error.code === "not_paired") {
        return unpair(paired.code ? "The code has expired." : "This browser was revoked in Hermes UI.");
      }
      if (failures) await notice.set(`${messageOf(error)} Trying again.`);
      await pause(RETRY[Math.min(failures++, RETRY.length - 1)] ?? 0);
    }
  }
}

async function awaitApproval(paired: Pairing, signal: AbortSignal): Promise<void> {
  try {
    const { own } = await post<News>(paired, "hello", {}, signal);
    await pairing.set({ address: paired.address, token: paired.token, own: withOwn(paired, own) });
    await notice.clear();
    stop.abort();
  } catch (error) {
    if (!(error instanceof Refused && error.code === "not_approved")) throw error;
    await pause(1000);
  }
}

const withOwn = (paired: Pairing, more: string[]) => [
  ...new Set([...paired.own, ...more.filter((address) => URL.canParse(address))]),
];

async function poll(paired: Pairing, { session, since, until }: Sharing, signal: AbortSignal): Promise<void> {
  // Spans and not times: the two machines' clocks may differ.
  const period = { session, age: (Date.now() - since) / 1000, left: (until - Date.now()) / 1000 };
  const news = await post<News>(paired, "poll", period, signal);
  const own = withOwn(paired, news.own);
  if (own.length > paired.own.length) await pairing.set(Object.assign(paired, { own }));
  if (news.off) return switchOff(news.off);
  if (!news.command) return;
  const route = `commands/${encodeURIComponent(news.command)}`;
  // Not awaited: the poll goes on meanwhile, and is how a revocation arrives.
  void obey(paired, route, await post<Command>(paired, route, {}, signal));
}

async function obey(paired: Pairing, route: string, command: Command): Promise<void> {
  const answer = await carryOut(command).then(
    (result): Answer => ({ result }),
    (error): Answer => ({ error: messageOf(error) }),
  );
  for (const wait of RETRY) {
    await pause(wait);
    if (!(await sharing.get())) return;
    try {
      return await post(paired, `${route}/answer`, answer);
    } catch (error) {
      if (error instanceof Refused) return;
    }
  }
}
