import { t } from "../../lib";
import { Card, ErrorNotice, Loaded, Loading } from "../../ui";
import { useProviders } from "./data";
import { ModelList } from "./Models";

export default function Vision() {
  return (
    <Card
      title={t("Vision helper")}
      description={t(
        "A chat's model gets your images itself if it can see. Otherwise this model describes them to it.",
      )}
    >
      <Loaded query={useProviders()}>
        {(data) => {
          const entries = data.helpers.filter(({ task }) => task === "vision");
          if (data.error) return <ErrorNotice error={data.error} />;
          return entries.length ? <ModelList data={data} entries={entries} /> : <Loading />;
        }}
      </Loaded>
      <p className="muted small">{t("To use another, such as Gemini, connect it under Providers first.")}</p>
    </Card>
  );
}
