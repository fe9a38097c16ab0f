// Reaching into a tab's page.
import { Forbidden } from "../addresses";
import type { Answer, PageTask, Perform, Result } from "../protocol";
import { sharedTab, type Tab, usableTab, whileOn } from "./gate";
import { pause } from "./server";

const PAGE_TIMEOUT = 10_000;
const LOAD_TIMEOUT = 15_000;

async function inject(tabId: number, task: PageTask, deadline: number): Promise<Answer | undefined> {
  const [frame] = await chrome.scripting.executeScript({
    target: { tabId },
    files: ["page.js"],
    injectImmediately: true,
  });
  if (!frame) return;
  const [done] = await chrome.scripting.executeScript({
    target: { tabId, documentIds: [frame.documentId] },
    injectImmediately: true,
    func: (...args: Parameters<Perform>) => (globalThis as unknown as { perform: Perform }).perform(...args),
    args: [task, await whileOn(), deadline],
  });
  return done?.result;
}

/** The page checks its own address again, since the tab may have moved on since it was looked at. */
export async function inPage(id: number, task: PageTask): Promise<Result> {
  const tab = await usableTab(id);
  // Chrome unloads or freezes a tab that has long been out of sight, and only showing it undoes that.
  if (tab.discarded || tab.frozen) await inFront(tab, () => settle(id));
  const answer = await Promise.race([
    // Chrome's own message would quote the address, which may be a refused one by now.
    inject(id, task, Date.now() + PAGE_TIMEOUT).catch(() => undefined),
    pause(PAGE_TIMEOUT).then(
      (): Answer => ({ error: "The page does not answer. It may show a dialog, which only the user can close." }),
    ),
  ]);
  if (!answer) throw new Error("The page did not load, has just changed, or is one that Chrome keeps extensions off.");
  if ("error" in answer) throw new (answer.forbidden ? Forbidden : Error)(answer.error);
  return answer.result;
}

/** Show a tab while `work` runs. The one before it comes back, unless the user has chosen another meanwhile. */
export async function inFront<T>({ id, windowId }: Tab, work: () => Promise<T>): Promise<T> {
  const front = async () => (await chrome.tabs.query({ windowId, active: true }))[0]?.id;
  const before = await front();
  await chrome.tabs.update(id, { active: true });
  try {
    return await work();
  } finally {
    if (before && (await front()) === id) await chrome.tabs.update(before, { active: true }).catch(() => {});
  }
}

/** Wait for a navigation that may have just begun. A page that never stops loading is used as it is. */
export async function settle(id: number): Promise<void> {
  const deadline = performance.now() + LOAD_TIMEOUT;
  do await pause(150);
  while ((await sharedTab(id)).status === "loading" && performance.now() < deadline);
}
