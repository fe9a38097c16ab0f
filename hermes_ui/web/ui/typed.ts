// The text of a setting that is edited in the page, not in a dialog.
import { type ChangeEvent, useState } from "react";
import { recall, remember, useOnLeave } from "../lib";
import { useAction } from "./useAction";

type Store = (text: string) => Promise<unknown>;

/** `field` has the props of its input. What is typed stays in this tab, under `key`, until `store` has taken it. */
export function useTyped(key: string, saved: string, store: Store) {
  const kept = () => recall<{ typed?: string }>(key, {}, "tab").typed;
  const [typed, setTyped] = useState(kept);
  const value = typed ?? saved;

  function keep(text?: string) {
    remember(key, text === undefined ? null : { typed: text }, "tab");
    setTyped(text);
  }

  const save = useAction(
    async () => {
      await store(value);
      if (kept() === value) keep();
    },
    { inline: true },
  );
  const onChange = (event: ChangeEvent<HTMLInputElement | HTMLTextAreaElement>) => keep(event.target.value);
  return { field: { value, onChange }, dirty: typed !== undefined, ...save };
}

/** For a field with no button: it is saved when the focus leaves it, or the user leaves the screen. */
export function useAutosave(key: string, saved: string, store: Store) {
  const { field, dirty, run, busy, error } = useTyped(key, saved, store);
  const save = () => void (dirty && !busy && run());
  useOnLeave(save);
  return { field: { ...field, onBlur: save }, save, error };
}
