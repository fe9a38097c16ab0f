import { ShieldCheck, Trash2 } from "lucide-react";
import { useState } from "react";
import { api, t, useApi } from "../../lib";
import { attempt, Button, Dialog, Empty, FormDialog, IconButton, List, Loaded, Row, Time } from "../../ui";
import { restore } from "./model";

interface Trashed {
  id: string;
  name: string;
  deleted: number;
}

export function Safety({ onClose }: { onClose: () => void }) {
  const query = useApi<{ entries: Trashed[] }>("skill-trash");
  const [doomed, doom] = useState<Trashed>();
  return (
    <Dialog title={t("Skills Safety")} onClose={onClose}>
      <Loaded query={query}>
        {({ entries }) =>
          entries.length ? (
            <List>
              {entries.map((entry) => (
                <Row key={entry.id} title={entry.name} subtitle={<Time time={entry.deleted} />}>
                  <Button small onClick={() => attempt(() => restore(entry.id))}>
                    {t("Restore")}
                  </Button>
                  <IconButton icon={Trash2} label={t("Delete for good")} onClick={() => doom(entry)} />
                </Row>
              ))}
            </List>
          ) : (
            <Empty icon={ShieldCheck} title={t("Nothing deleted")}>
              {t("Skills and files that you delete wait here until you restore them.")}
            </Empty>
          )
        }
      </Loaded>
      {doomed && (
        <FormDialog
          danger
          title={t("Delete {name}?", { name: doomed.name })}
          submit={t("Delete for good")}
          onSubmit={() => api.delete(`skill-trash/${doomed.id}`)}
          onClose={() => doom(undefined)}
        >
          {t("This cannot be undone.")}
        </FormDialog>
      )}
    </Dialog>
  );
}
