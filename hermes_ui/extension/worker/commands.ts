// Carrying out the agent's commands.
import { allow, Forbidden, refusal, shown } from "../addresses";
import { type Command, messageOf, type PageCommand, type Result } from "../protocol";
import { BLANK, share, sharedTab, sharedTabs, type Tab, usableTab, whileOn } from "./gate";
import { inPage, settle } from "./pages";
import { screenshot } from "./screenshot";
import { pause } from "./server";

const MAX_WAIT = 30;

const describe = (tab: Tab): Result => ({ tab: tab.id, url: shown(tab.url), title: tab.title?.slice(0, 200) });

export async function carryOut(command: Command): Promise<Result> {
  const own = await whileOn();
  switch (command.action) {
    case "status":
      return {};
    case "tabs": {
      const listed = (tab: Tab) => (refusal(tab.url, own) ? { tab: tab.id, usable: false } : describe(tab));
      return { tabs: (await sharedTabs()).map(listed) };
    }
    case "open":
      return open(command.url);
    case "navigate": {
      allow(command.url, own);
      const { id } = await usableTab(command.tab, true);
      await chrome.tabs.update(id, { url: command.url });
      return arrive(id);
    }
    case "read":
    case "scroll": {
      const tab = await usableTab(command.tab);
      return { ...describe(tab), ...(await inPage(tab.id, command)) };
    }
    case "click":
    case "type":
    case "select":
    case "press":
      return act(await usableTab(command.tab), command);
    case "wait":
      return wait(await usableTab(command.tab), command.text, command.seconds);
    case "screenshot": {
      const tab = await usableTab(command.tab);
      return { ...describe(tab), image: await screenshot(tab) };
    }
    case "close": {
      const tab = await usableTab(command.tab, true);
      await chrome.tabs.remove(tab.id);
      return { closed: tab.id, at: tab.url && shown(tab.url) };
    }
    default:
      throw new Error("The extension does not know this action. Ask the user to download it again from Settings.");
  }
}

async function open(url: string): Promise<Result> {
  allow(url, await whileOn());
  const [beside] = await sharedTabs();
  const { id } = (await chrome.tabs.create({ url, active: false, windowId: beside?.windowId })) as Tab;
  try {
    await share(id);
    return await arrive(id);
  } catch (error) {
    await chrome.tabs.remove(id).catch(() => {});
    throw error;
  }
}

/** Where a tab has got to. If a redirect has led it to a refused page, it is taken off that page. */
async function arrive(id: number): Promise<Result> {
  await settle(id);
  const tab = await sharedTab(id);
  if (!tab.url) throw new Error("No page has loaded: the site does not answer, or the address is a download.");
  try {
    await inPage(id, { action: "check" });
  } catch (error) {
    if (error instanceof Forbidden) await chrome.tabs.update(id, { url: BLANK }).then(() => settle(id));
    throw error;
  }
  return describe(tab);
}

async function act(tab: Tab, command: PageCommand): Promise<Result> {
  const { opens, ...done } = await inPage(tab.id, command);
  const opened = typeof opens === "string" && { opened: await open(opens) };
  // The action has happened. A page that is slow or broken after it must not make the agent repeat it.
  const now = await arrive(tab.id).catch((error) => {
    if (error instanceof Forbidden) throw error;
    return { tab: tab.id, afterwards: messageOf(error) };
  });
  return { ...now, ...done, ...opened, at: shown(tab.url) };
}

async function wait({ id }: Tab, text?: string, seconds = text ? 10 : 1): Promise<Result> {
  const limit = Math.min(seconds, MAX_WAIT);
  const deadline = performance.now() + limit * 1000;
  do {
    await usableTab(id);
    const seen = text ? await inPage(id, { action: "find", text }).catch(() => null) : null;
    if (seen?.found) return { ...describe(await usableTab(id)), found: true };
    await pause(200);
  } while (performance.now() < deadline);
  await inPage(id, { action: "check" });
  return { ...describe(await usableTab(id)), ...(text && { found: false }) };
}
