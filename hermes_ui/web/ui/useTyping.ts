import { type FormEvent, useEffect, useRef } from "react";
import { copyText, t, useHold, useOnLeave } from "../lib";
import { dismissToast, toast, useToasts } from "./toast";

type TextField = HTMLInputElement | HTMLTextAreaElement;

const TEXT_FIELD = "textarea, form input:not([type=checkbox], [type=radio], [type=file], [type=search])";
/** A second try that comes later than this is another slip. */
const WARNED_MS = 30_000;
const WARNING = t("Not saved. Do that again to discard what you wrote.");

/**
 * Guards the fields under `onInput`. The first try to leave what was typed only warns, and a reload asks first.
 * A longer text that goes all the same can still be copied.
 */
export function useTyping() {
  const changed = useRef(new Set<TextField>()).current;
  const warnedUntil = useRef(0);
  const unsaved = useRef(() =>
    [...changed].filter((field) => field.isConnected && field.value && !field.closest("[data-sent]")),
  ).current;

  function warns(): boolean {
    if (performance.now() < warnedUntil.current || !unsaved().length) return false;
    warnedUntil.current = performance.now() + WARNED_MS;
    toast(WARNING);
    return true;
  }

  useHold(warns);
  useOnLeave(() => {
    for (const { id, text } of useToasts.getState()) if (text === WARNING) dismissToast(id);
    // By Cancel, or because what it edits was deleted elsewhere.
    const text = unsaved().find((field) => field.type === "textarea")?.value;
    if (text) toast(t("Your changes were discarded"), { action: { label: t("Copy text"), run: () => copyText(text) } });
  });
  useEffect(() => {
    const ask = (event: Event) => unsaved().length && event.preventDefault();
    addEventListener("beforeunload", ask);
    return () => removeEventListener("beforeunload", ask);
  }, [unsaved]);

  return {
    onInput({ target }: FormEvent) {
      if ((target as Element).matches(TEXT_FIELD)) changed.add(target as TextField);
      warnedUntil.current = 0;
    },
    /** Esc is how one gives up on a single line, such as a new name. */
    resistsEscape: () => unsaved().some((field, index) => index > 0 || field.type === "textarea") && warns(),
  };
}
