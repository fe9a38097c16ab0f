import { t } from "../../lib";
import { Card } from "../../ui";
import { FileEditor, SaveButton, useTextFile } from "../../ui/editor";
import { Approvals } from "./Approvals";
import { Backups } from "./Backups";
import "./maintenance.css";

function Config() {
  const file = useTextFile("config/text");
  return (
    <Card
      title="config.yaml"
      className="maintenance-config"
      description={t(
        "Secrets show as ••••. Leave one to keep it, or type over it. Some settings need a gateway restart.",
      )}
      actions={<SaveButton file={file} />}
    >
      <FileEditor file={file} name="config.yaml" />
    </Card>
  );
}

export default function HermesSettings() {
  return (
    <>
      <Approvals />
      <Config />
      <Backups />
    </>
  );
}
