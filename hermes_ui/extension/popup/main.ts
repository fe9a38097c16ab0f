// The popup: the only place where the browser is paired or switched on.
import { notice, pairing, sharing, type Wish } from "../state";
import { loadWords } from "./words";

const LABELS = { unpaired: "Not paired", pairing: "Waiting", off: "Off", on: "On" };

const byId = (id: string) => document.getElementById(id) as HTMLElement;
const all = (selector: string) => document.querySelectorAll<HTMLElement>(selector);
const address = byId("address") as HTMLInputElement;
const words = loadWords();

async function draw(): Promise<void> {
  const { said, locale } = await words;
  const [paired, on, news] = await Promise.all([pairing.get(), sharing.get(), notice.get()]);
  const until = on && new Date(on.until).toLocaleTimeString(locale, { timeStyle: "short" });
  const state = !paired ? "unpaired" : paired.code ? "pairing" : on ? "on" : "off";
  document.body.dataset.state = state;
  for (const view of all("[data-view]")) view.hidden = view.dataset.view !== state;
  const texts = {
    state: said(LABELS[state]),
    notice: news && said(news),
    code: paired?.code,
    command: paired?.code && `${paired.program} pair ${paired.code}`,
    server: paired?.address,
    until: until && said(`On until ${until}.`),
  };
  for (const [id, text] of Object.entries(texts)) byId(id).textContent = text ?? "";
  byId("notice").hidden = !news;
  if (paired) address.value = paired.address;
}

async function ask(wish: Wish): Promise<void> {
  const failure: string = await chrome.runtime.sendMessage(wish);
  if (failure) await notice.set(failure);
}

address.form?.addEventListener("submit", (event) => {
  event.preventDefault();
  void ask({ wish: "pair", address: address.value });
});
for (const button of all("[data-wish]")) button.onclick = () => ask({ wish: button.dataset.wish as "off" | "unpair" });
for (const button of all("[data-minutes]")) {
  button.onclick = () => ask({ wish: "on", minutes: Number(button.dataset.minutes) });
}
byId("share").onclick = async () => {
  const [tab] = await chrome.tabs.query({ active: true, currentWindow: true });
  if (tab?.id) await ask({ wish: "share", tab: tab.id });
};

/** The download from Settings names the UI that it came from. */
async function offerAddress(): Promise<void> {
  const offered: { address: string } = await (await fetch("address.json")).json();
  address.value ||= offered.address;
}

chrome.storage.onChanged.addListener(draw);
void offerAddress().then(draw);
void ask({ wish: "wake" });
