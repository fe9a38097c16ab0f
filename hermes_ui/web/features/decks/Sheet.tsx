import { X } from "lucide-react";
import { useEffect } from "react";
import { chatHref, getRoute, navigate, t, useApi, useRoute } from "../../lib";
import { IconButton, Loaded, Modal, toast } from "../../ui";
import { type Deck, openDeck } from "./deck";
import { Table } from "./Table";

const close = () => openDeck(null);

function sent({ in_ui, session_id }: Deck): void {
  if (!in_ui) return;
  close();
  if (getRoute().rest[0] === session_id) return;
  toast(t("Sent to Hermes."), {
    chat: session_id,
    action: { label: t("Open chat"), run: () => navigate(chatHref(session_id)) },
  });
}

/** A deck over the app. On a phone it takes the screen, so that a swipe up never scrolls the chat. */
export default function Sheet({ id }: { id: string }) {
  const path = `decks/${id}`;
  const query = useApi<Deck>(path);
  const route = useRoute();
  useEffect(() => () => void (getRoute() !== route && close()), [route]);
  return (
    <Modal title={t("Deck")} className="deck-sheet" onClose={close}>
      <Loaded query={query}>{(deck) => <Table path={path} fetched={deck} onSent={() => sent(deck)} />}</Loaded>
      <IconButton className="deck-close" icon={X} label={t("Close")} onClick={close} />
    </Modal>
  );
}
