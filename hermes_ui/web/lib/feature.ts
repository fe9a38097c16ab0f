// What a feature adds to the app. Components may be `lazy(() => import("./X"))`, so that their code runs on first use.
import type { LucideIcon } from "lucide-react";
import type { ComponentType } from "react";
import type { AttachmentPart, Message, ToolPart } from "./chat";

type None = Record<never, never>;
/** Null in a new chat that has no message yet. */
type InChat = { sessionId: string | null };

/** The places that features fill, and the props that each hands over. `<Slot name=... />` renders one. */
export interface Slots {
  /** Above every screen. */
  banner: None;
  /** In the header of every screen, on the right. */
  header: None;
  /** In the rail, above the screens. */
  rail: None;
  /** The rest of the rail. */
  chatList: None;
  statusBar: None;
  /** Always mounted while signed in: for dialogs and listeners. */
  overlay: None;
  /** Replaces the whole app after a 401. */
  signIn: None;
  /** In the header of a chat: its title, and the controls after it. */
  chatTitle: InChat;
  chatHeader: InChat;
  /** In a new chat, under the greeting. */
  chatWelcome: None;
  /** The way from no provider to a default model, for the first run. */
  connectProvider: { onDone: () => void };
  /** Directly above the composer. */
  composerTop: InChat;
  /** Among the composer's buttons. */
  composerTools: InChat;
  /** Under a message. */
  messageFooter: { sessionId: string; message: Message };

  /** Under a tool's card. */
  toolCard: { sessionId: string; part: ToolPart };
  attachment: { part: AttachmentPart };
  /** Beside Copy, on each finished code block of a reply. */
  codeAction: { language: string; code: string };
}

interface Entry {
  id: string;
  title: string;
  icon: LucideIcon;
  component: ComponentType;
  /** Lower comes first; the default is 50. */
  order?: number;
}

/** A screen at `#/<id>`. The shell decides which are in the rail and which are behind "More". */
export interface ScreenEntry extends Entry {
  /** Such as "g f". */
  keys?: string;
}

/** A section of Settings, at `#/settings/<id>`. It renders Cards. */
export type SettingsEntry = Entry;

/** A tab of the right panel. Once opened, it stays mounted while another tab is in front; see `usePanel`. */
export interface PanelEntry extends Entry {
  wide?: boolean;
  /** Listed only while it is the open tab. */
  transient?: boolean;
}

/** An entry of the command palette. Its keys work everywhere, and `?` lists them. */
export interface Command {
  title: string;
  icon: LucideIcon;
  keys?: string[];
  run: () => void;
}

export interface SlashCommand {
  /** Without the slash. */
  name: string;
  help: string;
  run: (argument: string, chat: InChat) => unknown;
}

/** What to offer for an `@word` in the composer. The chosen one's `text` replaces the word, `@` included. */
export type Mentions = (word: string, chat: InChat) => Promise<{ label: string; hint?: string; text: string }[]>;

export interface Feature {
  screens?: ScreenEntry[];
  settings?: SettingsEntry[];
  panels?: PanelEntry[];
  /** Each is the whole page at `#/<id>`: no shell, no sign-in, no event stream. */
  pages?: Pick<Entry, "id" | "component">[];
  commands?: Command[];
  slash?: SlashCommand[];
  mentions?: Mentions[];
  slots?: { [Name in keyof Slots]?: ComponentType<Slots[Name]> };
  /** Runs once, before the first render. */
  start?: () => void;
}

type Lists = Required<Omit<Feature, "slots" | "start">>;

let features: readonly Feature[] = [];

export function installFeatures(all: readonly Feature[]): void {
  features = all;
  for (const feature of all) feature.start?.();
}

/** What all features add to one list, in order: `contributions("slash")`. */
export function contributions<Name extends keyof Lists>(name: Name): Lists[Name] {
  const order = (entry: object) => (entry as Partial<Entry>).order ?? 50;
  return features.flatMap<object>((feature) => feature[name] ?? []).sort((a, b) => order(a) - order(b)) as Lists[Name];
}

export function slotComponents<Name extends keyof Slots>(name: Name): ComponentType<Slots[Name]>[] {
  return features.flatMap((feature) => feature.slots?.[name] ?? []) as ComponentType<Slots[Name]>[];
}
