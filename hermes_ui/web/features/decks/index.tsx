import { GalleryHorizontalEnd } from "lucide-react";
import { type Feature, href, lazy, navigate, type Slots, t } from "../../lib";
import { useOpenDeck } from "./deck";
import "./decks.css";

const InChat = lazy(() => import("./InChat"));
const Sheet = lazy(() => import("./Sheet"));

function DeckOfCall({ part }: Slots["toolCard"]) {
  const id = part.name === "swipe_publish" && part.result?.match(/^\{"deck_id": "(\w+)"/)?.[1];
  return id ? <InChat id={id} /> : null;
}

function OpenDeck() {
  const id = useOpenDeck();
  return id ? <Sheet key={id} id={id} /> : null;
}

const entry = { id: "decks", title: t("Decks"), icon: GalleryHorizontalEnd };

export const feature: Feature = {
  screens: [{ ...entry, component: lazy(() => import("./Decks")) }],
  settings: [{ ...entry, component: lazy(() => import("./DeckSettings")) }],
  pages: [{ id: "swipe", component: lazy(() => import("./LinkPage")) }],
  slash: [{ name: "swipe", help: t("Show recent decks"), run: () => navigate(href("decks")) }],
  slots: { toolCard: DeckOfCall, overlay: OpenDeck },
};
