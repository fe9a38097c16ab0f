// What a language loads after the first screen: the other screens' strings, and the server's words.
import { type ComponentType, createElement, useLayoutEffect } from "react";
import { create } from "zustand";
import type { Speech } from "../vendor/speech";
import { addStrings, fetchCatalogue, language } from "./i18n";
import { loadVendor } from "./vendor";

const same = (text: string) => text;
const ENGLISH: Speech = { said: same, named: same, written: same, reported: same };
const speech = create<Speech | null>(() => (language === "en" ? ENGLISH : null));
let rest: Promise<unknown> | undefined;

/** Never fails: English stands in until a later try works. */
export async function loadRest(): Promise<void> {
  if (language === "en") return;
  rest ??= Promise.all([
    loadVendor<typeof import("../vendor/speech")>("speech"),
    fetchCatalogue(`server/${language}.json`),
    fetchCatalogue(`${language}.json`).then(addStrings),
  ]).then(
    ([{ speak }, messages]) => speech.setState(speak(messages)),
    () => {
      rest = undefined;
      speech.setState(ENGLISH);
    },
  );
  await rest;
}

/**
 * A component whose module runs on first use, once its strings are there. It is then in the very next frame.
 * React's own `lazy` would paint a fallback first and render in the background, which takes a phone 100 ms longer.
 */
export function lazy<Props extends object>(load: () => Promise<{ default: ComponentType<Props> }>) {
  const useModule = create<{ default?: ComponentType<Props> }>(() => ({}));
  return (props: Props) => {
    const { default: Loaded } = useModule();
    useLayoutEffect(() => void (Loaded || loadRest().then(load).then(useModule.setState)), [Loaded]);
    if (!speech.getState()) throw loadRest(); // Suspense shows its fallback meanwhile.
    return Loaded ? createElement(Loaded, props) : null;
  };
}

const now = (kind: keyof Speech) => (text: string) => (speech.getState() ?? ENGLISH)[kind](text);

/** A message of the server. For code behind `lazy` or `loadRest`; the first screen's code takes `useSaid`. */
export const said = now("said");
/** A name that the server gives and a user may change, so it is translated only as a whole. */
export const named = now("named");
/** A job's output, in which only the server's own lines are translated. */
export const written = now("written");
/** The health report, in which the lines of the log stay as they are. */
export const reported = now("reported");

/** These for the first screen. There is no text until the server's words have come, so nothing shows in English. */
export const useSaid = (kind: keyof Speech = "said") => speech()?.[kind] ?? (() => "");
