// Chrome photographs only a window's front tab, so care is needed that this is the shared one throughout.
import type { Tab } from "./gate";
import { inFront, inPage } from "./pages";
import { pause } from "./server";

/** Chrome allows two pictures a second, and a tab that comes to the front needs time to draw. */
const SPACING = 550;

export async function screenshot(tab: Tab): Promise<string> {
  await inPage(tab.id, { action: "pose" });
  return inFront(tab, () => photograph(tab));
}

async function photograph({ id, windowId }: Tab): Promise<string> {
  await pause(SPACING);
  let disturbed = false;
  const onSwitch = (to: { windowId: number }) => {
    disturbed ||= to.windowId === windowId;
  };
  const onChange = (tabId: number, change: { url?: string }) => {
    disturbed ||= tabId === id && "url" in change;
  };
  const isInFront = async () => (await chrome.tabs.query({ windowId, active: true }))[0]?.id === id;
  chrome.tabs.onActivated.addListener(onSwitch);
  chrome.tabs.onUpdated.addListener(onChange);
  try {
    await inPage(id, { action: "pose" });
    const picture =
      (await isInFront()) && (await chrome.tabs.captureVisibleTab(windowId, { format: "jpeg", quality: 80 }));
    await inPage(id, { action: "pose" });
    if (!picture || !(await isInFront()) || disturbed) throw new Error("The tab changed meanwhile. Try again.");
    return picture.slice(picture.indexOf(",") + 1);
  } finally {
    chrome.tabs.onActivated.removeListener(onSwitch);
    chrome.tabs.onUpdated.removeListener(onChange);
  }
}
