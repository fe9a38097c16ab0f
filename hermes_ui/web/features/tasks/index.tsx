import { SquareKanban } from "lucide-react";
import { type Feature, lazy, navigate, t } from "../../lib";

export const feature: Feature = {
  screens: [
    { id: "tasks", title: t("Tasks"), icon: SquareKanban, keys: "g k", component: lazy(() => import("./TasksScreen")) },
  ],
  slash: [{ name: "tasks", help: t("Open the task board"), run: () => navigate("#/tasks") }],
};
