import { Bug, ClipboardCopy, Lightbulb, MessageCircleMore, Settings } from "lucide-react";
import { api, copyText, loadRest, navigate, reported, t, useSetting, withQuery } from "../../lib";
import { Menu, toast } from "../../ui";

export function Feedback({ version }: { version: string }) {
  const [repository] = useSetting<string>("repository", "");
  const issue = (template: string) => () =>
    open(withQuery(`${repository}/issues/new`, { template, version }), "_blank", "noreferrer");
  async function copyReport() {
    const [{ report }] = await Promise.all([api.get<{ report: string }>("health"), loadRest()]);
    if (await copyText(reported(report))) toast(t("Copied"));
    else navigate("#/health");
  }
  return (
    <Menu
      small
      icon={MessageCircleMore}
      label={t("Feedback")}
      items={[
        { icon: Bug, label: t("Report a bug"), disabled: !repository, run: issue("bug.yml") },
        { icon: Lightbulb, label: t("Suggest a feature"), disabled: !repository, run: issue("feature.yml") },
        { icon: ClipboardCopy, label: t("Copy the health report"), run: copyReport },
        !repository && { icon: Settings, label: t("Set the repository"), run: () => navigate("#/settings/about") },
      ]}
    />
  );
}
