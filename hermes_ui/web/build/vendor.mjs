// Bundles vendor/<name>.ts to hermes_ui/vendor/<name>.js, with its CSS, assets and licences: `npm run vendor [name ...]`.
// The name "page" writes the licences of the libraries inside hermes-ui.html, and "extension" the browser extension.
import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { buildExtension } from "./extension.mjs";
import { grammars } from "./grammars.mjs";
import { licences } from "./licences.mjs";
import { EAGER, OPTIONS, PAGE, VENDOR, WEB } from "./options.mjs";

/** Somebody waits while much of these runs for the first time. */
const AWAITED = ["editor", "highlight", "xterm"];

/** Code that adds a bundle's style sheet to the page, which saves a request. Its files are then found from the page. */
function addStyle(css) {
  const textContent = css.trim().replaceAll('url("./', 'url("vendor/');
  return `document.head.append(Object.assign(document.createElement("style"),${JSON.stringify({ textContent })}));\n`;
}

async function bundle(name) {
  const result = await build({
    ...OPTIONS,
    banner: AWAITED.includes(name) ? { js: EAGER } : {},
    entryPoints: [`vendor/${name}.ts`],
    outdir: VENDOR,
    plugins: [grammars],
    assetNames: "[name]",
    loader: { ".woff2": "file", ".wasm": "file" },
    external: ["fs", "path", "crypto", "node:*"],
  });
  const style = result.outputFiles.find((file) => file.path.endsWith(".css"));
  for (const file of result.outputFiles.filter((file) => file !== style)) {
    writeFileSync(file.path, style && file.path.endsWith(".js") ? file.text + addStyle(style.text) : file.contents);
  }
  return result;
}

const entries = readdirSync(join(WEB, "vendor")).flatMap((file) => file.match(/^(.+)(?<!\.d)\.ts$/)?.[1] ?? []);
const names = process.argv.length > 2 ? process.argv.slice(2) : [...entries, "page", "extension"];
mkdirSync(VENDOR, { recursive: true });
for (const name of names) {
  if (name === "extension") await buildExtension();
  else {
    const { metafile } = name === "page" ? await build({ ...OPTIONS, ...PAGE }) : await bundle(name);
    const text = licences(metafile);
    if (text) writeFileSync(join(VENDOR, `${name}.LICENSE.txt`), text);
  }
  console.log(`vendor/${name}`);
}
