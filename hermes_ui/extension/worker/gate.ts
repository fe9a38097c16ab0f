// What the agent may touch. Only the user, through the popup or the tab strip, can widen it.
import { allow } from "../addresses";
import { isOver, pairing, sharing } from "../state";

const GROUP = { title: "Hermes", color: "purple" } as const;
export const BLANK = "about:blank";

export type Tab = chrome.tabs.Tab & { id: number; url: string };

/** Gives the UI's addresses. Every step of a command comes through here, so switching off stops one midway. */
export async function whileOn(): Promise<string[]> {
  const [on, paired] = await Promise.all([sharing.get(), pairing.get()]);
  if (!on || !paired || isOver(on)) throw new Error("The user has switched the browser off.");
  return paired.own;
}

/** Not one that Chrome shares with other people: they can rename it, add tabs to it, and see what the agent opens. */
const ownGroups = async (windowId?: number) =>
  (await chrome.tabGroups.query({ ...GROUP, windowId })).filter((group) => !group.shared);

export async function sharedTabs(): Promise<Tab[]> {
  const groups = (await ownGroups()).map((group) => group.id);
  return (await chrome.tabs.query({})).filter((tab) => groups.includes(tab.groupId)) as Tab[];
}

/** A tab outside the group and one that does not exist get the same answer. */
export async function sharedTab(id: number | undefined): Promise<Tab> {
  await whileOn();
  const tabs = (await sharedTabs()).filter((tab) => id === undefined || tab.id === id);
  if (tabs.length > 1) throw new Error("Several tabs are shared. Name one with `tab`; `tabs` lists them.");
  if (tabs[0]) return tabs[0];
  throw new Error('Refused: no such tab is in the "Hermes" group. Use `open`, or ask the user to share the tab.');
}

/** A shared tab that is on a page which the agent may use, or with `orBlank` on none. */
export async function usableTab(id: number | undefined, orBlank = false): Promise<Tab> {
  const tab = await sharedTab(id);
  if (!orBlank || (tab.url && tab.url !== BLANK)) allow(tab.url, await whileOn());
  return tab;
}

/** Put a tab in its window's group. */
export async function share(tabId: number): Promise<void> {
  const { windowId } = await chrome.tabs.get(tabId);
  const [group] = await ownGroups(windowId);
  const where = group ? { groupId: group.id } : { createProperties: { windowId } };
  await chrome.tabGroups.update(await chrome.tabs.group({ tabIds: tabId, ...where }), GROUP);
}
