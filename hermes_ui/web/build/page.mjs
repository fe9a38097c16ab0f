// Builds hermes-ui.html: `npm run build [output file]`.
import { createHash } from "node:crypto";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { minifySync } from "oxc-minify";
import { EAGER, OPTIONS, PAGE, WEB } from "./options.mjs";
import { firstStrings, locales } from "./strings.mjs";

const target = resolve(process.argv[2] ?? join(WEB, "../../hermes-ui.html"));

const { outputFiles } = await build({
  ...OPTIONS,
  ...PAGE,
  define: { ...OPTIONS.define, LOCALES: JSON.stringify(locales) },
});
const output = (suffix) => outputFiles.find((file) => file.path.endsWith(suffix)).text.trim();

// What esbuild has minified, Oxc makes smaller by 6 kB once it is gzipped.
const { code, errors } = minifySync("page.js", output(".js"), { module: true, compress: { target: OPTIONS.target } });
if (errors.length) throw new AggregateError(errors, "The page's script could not be minified.");

const parts = {
  icon: `data:image/svg+xml,${encodeURIComponent(readFileSync(join(WEB, "app/icon.svg"), "utf8").trim())}`,
  style: `<style>${output(".css")}</style>`,
  // These change where a browser, or the server's hash, sees a script end.
  script: `<script type="module">${EAGER}\n${code.replace(/<(?=!--|\/?script)/gi, "\\x3c")}</script>`,
  // The server takes these out, and hands a browser those of its language.
  strings: `<script type="application/json">${JSON.stringify(await firstStrings()).replaceAll("<", "\\u003c")}</script>`,
};
const template = readFileSync(join(WEB, "app/index.html"), "utf8").replace(/\n\s+/g, "\n");
parts.build = createHash("sha256")
  .update(JSON.stringify([template, parts]))
  .digest("hex")
  .slice(0, 12);
const html = template.replace(/<!-- (\w+) -->|%(\w+)%/g, (_, block, value) => parts[block ?? value]);

writeFileSync(`${target}.tmp`, html);
renameSync(`${target}.tmp`, target);
const size = (text) => `${(gzipSync(text).length / 1000).toFixed(1)} kB`;
console.log(`${target}: ${size(html.replace(parts.strings, ""))} gzipped, and ${size(parts.strings)} of first strings`);
