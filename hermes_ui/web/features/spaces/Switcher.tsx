import { ChevronsUpDown, FolderOpen, Layers } from "lucide-react";
import { navigate, t, useCramped } from "../../lib";
import { Menu, toast } from "../../ui";
import { chooseSpace, useChatFolder, useSpaces } from "./spaces";
import "./spaces.css";

interface Props {
  current: string | null | undefined;
  /** What it says of itself, given the name of the current space. */
  label: (name: string) => string;
  className: string;
  bare?: boolean;
  choose: (path: string, name: string) => unknown;
}

function Switcher({ current, label, className, bare, choose }: Props) {
  const { spaces } = useSpaces();
  const name = spaces.find((space) => space.path === current)?.name ?? current?.split(/[\\/]/).at(-1) ?? t("No space");
  const items = [
    ...spaces.map(({ name, path, missing }) => ({
      label: name,
      hint: missing ? t("The folder is missing") : path,
      checked: path === current,
      disabled: missing,
      run: () => choose(path, name),
    })),
    { label: t("Manage spaces"), icon: Layers, section: true, run: () => navigate("#/spaces") },
  ];
  const text = !bare && (
    <>
      <span className="grow truncate">{current === undefined ? "…" : name}</span>
      <ChevronsUpDown size="1em" />
    </>
  );
  return <Menu label={label(name)} icon={FolderOpen} text={text} className={className} items={items} />;
}

/** For what comes next: new chats, Files and the terminal. The open chat keeps its own. */
export function RailSwitcher() {
  const label = (name: string) => t("Active space: {name}", { name });
  return (
    <Switcher current={useSpaces().active} label={label} className="spaces-rail" choose={(path) => chooseSpace(path)} />
  );
}

export async function moveChat(path: string, name: string, sessionId: string | null) {
  await chooseSpace(path, sessionId);
  toast(t("This chat now works in {name}", { name }));
}

export function ChatSwitcher({ sessionId }: { sessionId: string | null }) {
  const [folder, { active }] = [useChatFolder(sessionId), useSpaces()];
  return (
    <Switcher
      current={sessionId ? folder : active}
      label={(name) => t("This chat's space: {name}", { name })}
      className="spaces-chat"
      bare={useCramped()}
      choose={(path, name) => moveChat(path, name, sessionId)}
    />
  );
}
