import { create, type StoreApi, type UseBoundStore } from "zustand";

/** "browser" is shared by all tabs and lasts; "tab" belongs to one tab and survives its reloads. */
type Scope = "browser" | "tab";

const area = (scope: Scope) => (scope === "tab" ? sessionStorage : localStorage);

/** A value saved by `remember`, or `fallback`. Storage can be blocked or full, so neither function throws. */
export function recall<T>(key: string, fallback: T, scope: Scope = "browser"): T {
  try {
    return JSON.parse(area(scope).getItem(`hermes-ui.${key}`) ?? "null") ?? fallback;
  } catch {
    return fallback;
  }
}

/** Saves a JSON value; null removes it. Returns whether that worked. */
export function remember(key: string, value: unknown, scope: Scope = "browser"): boolean {
  try {
    if (value == null) area(scope).removeItem(`hermes-ui.${key}`);
    else area(scope).setItem(`hermes-ui.${key}`, JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

/** A zustand store of plain data that survives a reload. Change it with `useX.setState`. */
export function persisted<T extends object>(key: string, initial: T, scope?: Scope): UseBoundStore<StoreApi<T>> {
  const store = create<T>(() => initial);
  store.setState(recall(key, {}, scope));
  store.subscribe((state) => remember(key, state, scope));
  return store;
}

/** Makes the `persisted` store of that key take over what another tab saves. */
export function followTabs<T extends object>(key: string, store: StoreApi<T>): void {
  addEventListener("storage", (event) => event.key === `hermes-ui.${key}` && store.setState(recall(key, {})));
}
