// The popup's language, which is that of the page where the extension was downloaded.
import { speak } from "../../web/vendor/speech";

/** Translates the popup's fixed text. `said` is for the rest: the worker and the server speak English. */
export async function loadWords() {
  const words: { language: string; strings: Record<string, string> } = await (await fetch("words.json")).json();
  const { said, named } = speak(words.strings);
  document.documentElement.lang = words.language;
  const texts = document.createTreeWalker(document, NodeFilter.SHOW_TEXT);
  for (let text = texts.nextNode(); text; text = texts.nextNode()) {
    text.nodeValue = (text.nodeValue ?? "").replace(/\S(.*\S)?/, named);
  }
  for (const labelled of document.querySelectorAll("[aria-label]"))
    labelled.ariaLabel = named(labelled.ariaLabel ?? "");
  return { said, locale: words.language === "en" ? undefined : words.language };
}
