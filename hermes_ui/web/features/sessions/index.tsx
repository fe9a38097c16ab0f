import { Download, Keyboard, Search } from "lucide-react";
import { type Feature, getChatId, listen, t } from "../../lib";
import { toast } from "../../ui";
import { ChatList } from "./ChatList";
import { ChatTitle } from "./ChatTitle";
import { openDialog, rename, useDialog } from "./chats";
import Dialogs from "./Dialogs";
import { exportChat, FORMATS, type Format } from "./Export";
import "./sessions.css";

// Not lazy: keys typed straight after the shortcut must land in the dialog.
function Overlay() {
  const open = useDialog();
  return open && <Dialogs open={open} />;
}

const search = () => openDialog(useDialog.getState()?.kind === "palette" ? null : { kind: "palette" });

function exportOpen(format = "", id = getChatId()) {
  if (!id) return toast(t("Open a chat first."));
  return Object.hasOwn(FORMATS, format) ? exportChat(id, format as Format) : openDialog({ kind: "export", id });
}

export const feature: Feature = {
  slots: { chatList: ChatList, chatTitle: ChatTitle, overlay: Overlay },
  commands: [
    { title: t("Search"), icon: Search, keys: ["mod+k"], run: search },
    { title: t("Export chat"), icon: Download, keys: ["mod+e"], run: () => exportOpen() },
    {
      title: t("Keyboard shortcuts"),
      icon: Keyboard,
      keys: ["?", "mod+/"],
      run: () => openDialog({ kind: "shortcuts" }),
    },
  ],
  slash: [
    {
      name: "export",
      help: t("Save this chat: md, html, pdf or json"),
      run: (format, { sessionId }) => exportOpen(format.trim().toLowerCase(), sessionId),
    },
    {
      name: "title",
      help: t("Rename this chat"),
      run: (title, { sessionId }) =>
        sessionId && title.trim() ? rename(sessionId, title) : toast(t("In a chat, type /title and the new name.")),
    },
  ],
  start: () => listen("palette.open", search),
};
