import { RotateCw } from "lucide-react";
import { useState } from "react";
import { api, t } from "../lib";
import { Button } from "./Button";
import { FormDialog } from "./Form";

/** A button that restarts the gateway, after a warning. */
export function RestartHermes() {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button small icon={RotateCw} onClick={() => setAsking(true)}>
        {t("Restart Hermes")}
      </Button>
      {asking && (
        <FormDialog
          title={t("Restart Hermes?")}
          submit={t("Restart")}
          onClose={() => setAsking(false)}
          onSubmit={() => api.post("gateway/restart")}
        >
          {t("This takes a few seconds, and interrupts replies and jobs that are running.")}
        </FormDialog>
      )}
    </>
  );
}
