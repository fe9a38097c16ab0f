import { Menu as MenuIcon } from "lucide-react";
import { t, useAppearance, useChatId, useCramped, usePanel, usePhone, useRoute, useTheme } from "../lib";
import { IconButton, Menu, Slot, THEMES } from "../ui";
import { lastingPanels, togglePanel, toggleRail } from "./commands";

function ThemeSwitcher() {
  const theme = useTheme();
  const items = THEMES.map(({ value, ...item }) => ({
    ...item,
    checked: value === theme,
    run: () => useAppearance.setState({ theme: value }),
  }));
  return <Menu label={t("Theme")} icon={items.find((item) => item.checked)?.icon} items={items} />;
}

const width = new ResizeObserver(([header]) =>
  useCramped.setState(
    document.documentElement.toggleAttribute("data-cramped", (header?.target.clientWidth ?? 0) <= 720),
  ),
);
const measure = (header: HTMLElement | null) => (header ? width.observe(header) : width.disconnect());

/** `screenRef` gets the element that a Screen fills with its title and actions. */
export function Header({ screenRef }: { screenRef: (element: HTMLElement | null) => void }) {
  const phone = usePhone();
  const inChat = useRoute().screen === "chat";
  const sessionId = useChatId();
  const panel = usePanel();
  return (
    <header className="header" ref={measure}>
      {phone && <IconButton className="header-menu" icon={MenuIcon} label={t("Open chats")} onClick={toggleRail.run} />}
      <div className="header-screen" ref={screenRef} hidden={inChat} />
      {inChat && (
        <div className="header-screen">
          <Slot name="chatTitle" sessionId={sessionId} />
          <div className="screen-actions">
            <Slot name="chatHeader" sessionId={sessionId} />
          </div>
        </div>
      )}
      <Slot name="header" />
      {!phone && <ThemeSwitcher />}
      {(inChat || !phone) && lastingPanels().length > 0 && (
        <IconButton
          icon={togglePanel.icon}
          label={t("Side panel")}
          pressed={panel !== null}
          onClick={togglePanel.run}
        />
      )}
    </header>
  );
}
