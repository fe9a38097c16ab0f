import { contributions, t } from "../../lib";
import { Dialog, Keys } from "../../ui";
import { closeDialog } from "./chats";

export function Shortcuts() {
  const rows = [
    ...contributions("commands"),
    { title: t("Send"), keys: ["enter"] },
    { title: t("New line"), keys: ["shift+enter"] },
    { title: t("Undo"), keys: ["mod+z"] },
    { title: t("Close or cancel"), keys: ["escape"] },
    { title: t("Leave the terminal or an editor"), keys: ["escape tab"] },
    ...contributions("screens").map(({ title, keys }) => ({
      title: t("Go to {title}", { title }),
      keys: keys ? [keys] : undefined,
    })),
  ];
  return (
    <Dialog wide title={t("Keyboard shortcuts")} onClose={closeDialog}>
      <dl className="shortcuts">
        {rows.map(
          ({ title, keys }) =>
            keys && (
              <div key={title}>
                <dt>{title}</dt>
                <dd>{keys.map((one, index) => [index > 0 && t("or"), <Keys key={one} keys={one} />])}</dd>
              </div>
            ),
        )}
      </dl>
    </Dialog>
  );
}
