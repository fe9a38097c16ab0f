import { recall, remember } from "./storage";

type Values = Record<string, string | number>;
/** English text to its translation. A plural's key is the English plural, and its value has the language's forms. */
type Catalogue = Record<string, Entry | undefined>;
type Entry = string | Partial<Record<Intl.LDMLPluralRule, string>>;

export const LANGUAGES = ["en", ...LOCALES];

/** The language chosen in Settings. Without one, the browser's list decides. */
export const chosenLanguage = recall<string>("language", "");
const wanted = [chosenLanguage, ...navigator.languages].flatMap((tag) => [tag, tag.replace(/-.*/, "")]);

export const language = wanted.find((tag) => LANGUAGES.includes(tag)) ?? "en";
const english = navigator.languages.find((tag) => tag.startsWith("en")) ?? "en";
/** The locale of dates and numbers. They stand inside sentences, so they follow a chosen or translated language. */
export const locale = language !== "en" ? language : chosenLanguage ? english : undefined;

const catalogue: Catalogue = {};

export const addStrings = (strings: Catalogue) => void Object.assign(catalogue, strings);

export async function fetchCatalogue(path: string) {
  const response = await fetch(`vendor/locales/${path}`);
  if (!response.ok) throw new Error(path);
  return response.json();
}

/** Loads the strings of the code outside lazy modules before it runs, so `t` also works at its top level. */
export async function loadLanguage(): Promise<void> {
  if (language === "en") return;
  try {
    addStrings(await fetchCatalogue(`first/${language}?build=${document.documentElement.dataset.build}`));
    document.documentElement.lang = language;
  } catch {
    // English stands in for a catalogue that cannot be fetched.
  }
}

export function setLanguage(tag: string): void {
  remember("language", tag);
  location.reload();
}

const fill = (text: string, values: Values) =>
  text.replace(/\{(\w+)\}/g, (mark, name) => values[name]?.toLocaleString(locale) ?? mark);

/** Interface text: `t("Delete {name}?", {name})`. The first argument is a literal. Numbers get the locale's format. */
export function t(text: string, values?: Values): string {
  const entry = catalogue[text];
  const translated = typeof entry === "string" ? entry : text;
  return values ? fill(translated, values) : translated;
}

/** Text that depends on a count: `plural(n, "{n} chat", "{n} chats")`. */
export function plural(n: number, one: string, other: string, values?: Values): string {
  const forms = catalogue[other];
  const translated =
    typeof forms === "object" ? (forms[new Intl.PluralRules(language).select(n)] ?? forms.other) : forms;
  return fill(translated ?? (n === 1 ? one : other), { n, ...values });
}
