import { SquareTerminal } from "lucide-react";
import { type Feature, lazy, t } from "../../lib";

export const feature: Feature = {
  screens: [
    {
      id: "terminal",
      title: t("Terminal"),
      icon: SquareTerminal,
      order: 40,
      keys: "g e",
      component: lazy(() => import("./TerminalScreen")),
    },
  ],
};
