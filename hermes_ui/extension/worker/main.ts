// The service worker. Chrome runs this file again each time it wakes it.
import { messageOf } from "../protocol";
import type { Wish } from "../state";
import { share } from "./gate";
import { expire, pair, resume, switchOff, switchOn, unpair } from "./link";

async function grant(message: Wish): Promise<void> {
  if (message.wish === "pair") await pair(message.address);
  if (message.wish === "unpair") await unpair();
  if (message.wish === "on") await switchOn(message.minutes);
  if (message.wish === "off") await switchOff();
  if (message.wish === "share") await share(message.tab);
}

chrome.runtime.onMessage.addListener((message: Wish, sender, respond) => {
  if (sender.url !== chrome.runtime.getURL("popup.html")) return false;
  grant(message).then(
    () => respond(""),
    (error) => respond(messageOf(error)),
  );
  return true;
});

chrome.storage.onChanged.addListener(({ sharing, pairing }) => {
  const cameOrWent = pairing && !(pairing.oldValue && pairing.newValue && !("code" in Object(pairing.oldValue)));
  if (sharing || cameOrWent) void resume();
});
chrome.alarms.onAlarm.addListener(() => void expire());

// Or the script in a shared tab could read the token. Older versions of Chrome cannot close this area.
void (async () => chrome.storage.local.setAccessLevel({ accessLevel: "TRUSTED_CONTEXTS" }))().catch(() => {});
void chrome.action.setBadgeBackgroundColor({ color: "#b3a2ff" });
void resume();
