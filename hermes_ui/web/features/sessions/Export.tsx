import { Braces, FileText, Globe, Printer } from "lucide-react";
import { api, download, language, t } from "../../lib";
import { attempt, Dialog, List, Row } from "../../ui";
import { chatPath, closeDialog } from "./chats";

export const FORMATS = { md: t("Markdown"), json: t("JSON"), html: t("Web page"), pdf: t("PDF") };
export type Format = keyof typeof FORMATS;

/** Saves the whole chat. A PDF is the browser's print of the web page. */
export async function exportChat(id: string, format: Format): Promise<void> {
  const path = `${chatPath(id)}/export?language=${language}`;
  if (format !== "pdf") return download(`${path}&format=${format}`);
  const { text } = await api.read(`${path}&format=html&print=1`);
  document.querySelector(".chats-print")?.remove();
  const frame = Object.assign(document.createElement("iframe"), { className: "chats-print", srcdoc: text });
  frame.sandbox.add("allow-same-origin", "allow-modals");
  frame.onload = () => frame.contentWindow?.print();
  document.body.append(frame);
}

const EXPORTS = [
  ["md", FileText, t("Plain text, for notes and repositories")],
  ["html", Globe, t("One file with its images, to read or share")],
  ["pdf", Printer, t("Through the browser's print dialog")],
  ["json", Braces, t("Every message and tool call, for programs")],
] as const;

export function Export({ id }: { id: string }) {
  function save(format: Format) {
    closeDialog();
    void attempt(() => exportChat(id, format));
  }
  return (
    <Dialog title={t("Export the whole chat")} onClose={closeDialog}>
      <List>
        {EXPORTS.map(([format, icon, hint]) => (
          <Row key={format} icon={icon} title={FORMATS[format]} subtitle={hint} onClick={() => save(format)} />
        ))}
      </List>
    </Dialog>
  );
}
