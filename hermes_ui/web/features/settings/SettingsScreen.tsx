import { contributions, href, t, useCramped, useRoute } from "../../lib";
import { Boundary, List, Row, Screen, Split } from "../../ui";
import "./settings.css";

export default function SettingsScreen() {
  const sections = contributions("settings");
  const [id] = useRoute().rest;
  const cramped = useCramped();
  const open = sections.find((section) => section.id === id) ?? (cramped ? undefined : sections[0]);
  const list = (
    <nav aria-label={t("Settings sections")}>
      <List>
        {sections.map((section) => (
          <Row
            key={section.id}
            icon={section.icon}
            title={section.title}
            href={href("settings", section.id)}
            active={section === open}
          />
        ))}
      </List>
    </nav>
  );
  return (
    <Screen title={cramped && open ? open.title : t("Settings")} layout="fill" className="settings">
      <Split list={list} open={open !== undefined} back="#/settings">
        {open && (
          <Boundary key={open.id}>
            <open.component />
          </Boundary>
        )}
      </Split>
    </Screen>
  );
}
