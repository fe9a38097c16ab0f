import { useState } from "react";
import { type ApiError, t } from "../lib";
import { FormDialog } from "./Form";
import { useAction } from "./useAction";

type Work = (body: { force: boolean }) => Promise<unknown>;

/** Runs a request that restarts something. If the server says that chats are running, `dialog` asks first. */
export function useDisruptive() {
  const [asking, ask] = useState<{ message: string; work: Work }>();
  const action = useAction((work: Work) =>
    work({ force: false }).catch((error: ApiError) => {
      if (error.code !== "chats_running") throw error;
      ask({ message: error.message, work });
    }),
  );
  const dialog = asking && (
    <FormDialog
      danger
      title={t("Chats are running")}
      submit={t("Go ahead")}
      onClose={() => ask(undefined)}
      onSubmit={() => asking.work({ force: true })}
    >
      <p>{asking.message}</p>
    </FormDialog>
  );
  return { ...action, dialog };
}
