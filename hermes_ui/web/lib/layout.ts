import { create } from "zustand";
import { isNarrow, isPhone } from "./hooks";
import { persisted } from "./storage";

/** The side columns of a wide window, as the user left them. */
export const useColumns = persisted("columns", {
  rail: true,
  railWidth: 280,
  panelWidth: 400,
  widePanelWidth: 620,
  allScreens: false,
});

/** What is open now: the right panel's tab, and on a phone the drawer that holds the rail. */
export const useOpen = create<{ panel: string | null; drawer: boolean }>(() => ({ panel: null, drawer: false }));

/** The id of the right panel's tab, or null while the panel is closed. */
export const usePanel = () => useOpen((state) => state.panel);
export const openPanel = (id: string) => useOpen.setState({ panel: id, drawer: false });
export const closePanel = () => useOpen.setState({ panel: null });

/** Whether the screen is no wider than a phone, as it can be beside the sidebar and the panel. The header measures it. */
export const useCramped = create(isPhone);

/** Opens a tab unasked, which is welcome only where the panel covers nothing. */
export function offerPanel(id: string): void {
  if (!isNarrow()) openPanel(id);
}
