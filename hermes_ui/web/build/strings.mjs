// Picks, from each catalogue, the strings of the code that runs before any lazy module.
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { OPTIONS, VENDOR } from "./options.mjs";

const FOLDER = join(VENDOR, "locales");

export const locales = readdirSync(FOLDER)
  .flatMap((file) => file.match(/^(.+)\.json$/)?.[1] ?? [])
  .sort();

const withoutLazyModules = {
  name: "without-lazy-modules",
  setup: (build) => build.onResolve({ filter: /./ }, ({ kind }) => ({ external: kind === "dynamic-import" })),
};

async function codeOf(entry) {
  const options = { ...OPTIONS, packages: "external", loader: { ".css": "empty" }, plugins: [withoutLazyModules] };
  return (await build({ ...options, entryPoints: [entry] })).outputFiles[0].text;
}

/** For each language, its first strings. */
export async function firstStrings() {
  const code = await codeOf("app/start.tsx");
  const isFirst = ([key]) => [JSON.stringify(key), `'${key}'`, `\`${key}\``].some((quoted) => code.includes(quoted));
  const read = (language) => Object.entries(JSON.parse(readFileSync(join(FOLDER, `${language}.json`), "utf8")));
  return Object.fromEntries(locales.map((language) => [language, Object.fromEntries(read(language).filter(isFirst))]));
}
