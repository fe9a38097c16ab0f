import { useEffect, useState } from "react";
import { t } from "./i18n";
import { themeColor } from "./theme";

const loading = new Map<string, Promise<unknown>>();
const loaded = new Map<string | null, unknown>();
let failures = 0;

/** Loads a bundle built from web/vendor/<name>.ts, and its CSS: `loadVendor<typeof import("../../vendor/x")>("x")`. */
export function loadVendor<T>(name: string): Promise<T> {
  // A browser remembers a failed import by its URL, so a new try needs a new one.
  const address = new URL(`vendor/${name}.js${failures ? `?try=${failures}` : ""}`, location.href).href;
  const module =
    loading.get(name) ??
    import(address).then(
      (module) => {
        loaded.set(name, module);
        return module;
      },
      (cause) => {
        failures++;
        loading.delete(name);
        throw new Error(t("Could not load {name}. Check the connection and try again.", { name }), { cause });
      },
    );
  loading.set(name, module);
  return module as Promise<T>;
}

/** Resolves once code's own font has arrived, in each of its alphabets that has a character of `sample`. */
export const loadCodeFont = (sample: string) =>
  loadVendor("fonts").then(() => document.fonts.load(`1em ${themeColor("--mono")}`, sample));

/** `loadVendor` as a hook: `module` is undefined until it has loaded. A null name loads nothing. */
export function useVendor<T>(name: string | null): { module?: T; error?: Error } {
  const [state, setState] = useState<{ module?: T; error?: Error }>({});
  const ready = loaded.get(name) as T | undefined;
  useEffect(() => {
    if (name === null || ready) return;
    loadVendor<T>(name).then(
      (module) => setState({ module }),
      (error) => setState({ error }),
    );
  }, [name, ready]);
  return ready ? { module: ready } : state;
}
