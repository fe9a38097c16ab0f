import { Paperclip } from "lucide-react";
import { emit, type Feature, t } from "../../lib";
import { IconButton } from "../../ui";
import { Media } from "../../ui/rich";
import { Tray } from "./Tray";
import "./attachments.css";

function Pick() {
  return (
    <>
      <IconButton
        icon={Paperclip}
        label={t("Attach files")}
        onClick={({ currentTarget }) => (currentTarget.nextElementSibling as HTMLElement).click()}
      />
      <input
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          emit("composer.files", { files: [...(target.files ?? [])] });
          target.value = "";
        }}
      />
    </>
  );
}

export const feature: Feature = {
  slots: {
    composerTop: Tray,
    composerTools: Pick,
    attachment: ({ part }) => (
      <span className="attachments-sent">
        <Media path={part.path} name={part.name} size={part.size} />
      </span>
    ),
  },
};
