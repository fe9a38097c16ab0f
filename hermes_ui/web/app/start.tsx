import { createRoot } from "react-dom/client";
import {
  bindKeys,
  contributions,
  formatBytes,
  formatDate,
  formatRelative,
  getRoute,
  href,
  installFeatures,
  loadCodeFont,
  loadRest,
  loadVendor,
  navigate,
  recall,
  remember,
  startEvents,
} from "../lib";
import { Boundary, Toasts } from "../ui";
import { App } from "./App";
import { shell } from "./commands";
import { FEATURES } from "./features";
import { followViewport } from "./viewport";

/** On a first visit the fonts wait until the page works; after that they are in the browser's cache. */
function loadFonts(): void {
  const standIn = () => "The system's fonts stand in.";
  setTimeout(() => loadVendor("fonts").then(() => remember("fonts", true), standIn), recall("fonts", false) ? 0 : 1200);
}

/** Left to their first use, code's font and colours would change it under the reader. A failure is tried again then. */
const loadCodeStyle = () => setTimeout(() => Promise.allSettled([loadCodeFont("a"), loadVendor("highlight")]), 1500);

/** A browser loads its locale data for the first date or number that it formats, which would hold up a screen. */
const loadLocaleData = () => setTimeout(() => formatDate(0) + formatRelative(0) + formatBytes(1000), 600);

const ownPage = () => FEATURES.flatMap(({ pages = [] }) => pages).find(({ id }) => id === getRoute().screen)?.component;

function startApp(): void {
  installFeatures([...FEATURES, shell]);
  for (const { keys = [], run } of contributions("commands")) for (const key of keys) bindKeys(key, run);
  for (const { id, keys } of contributions("screens")) if (keys) bindKeys(keys, () => navigate(href(id)));
  startEvents();
}

export function start(): void {
  const Page = ownPage();
  addEventListener("hashchange", () => ownPage() !== Page && location.reload());
  if (!Page) startApp();
  followViewport();
  const alone = Page && (
    <Boundary>
      <Page />
      <Toasts />
    </Boundary>
  );
  createRoot(document.getElementById("root") as HTMLElement).render(alone ?? <App />);
  setTimeout(loadRest);
  loadFonts();
  loadCodeStyle();
  loadLocaleData();
}
