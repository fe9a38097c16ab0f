// Builds hermes-ui.html: `npm run build [output file]`.
import { createHash } from "node:crypto";
import { readFileSync, renameSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gzipSync } from "node:zlib";
import { build } from "esbuild";
import { EAGER, OPTIONS, PAGE, WEB } from "./options.mjs";
import { firstStrings, locales } from "./strings.mjs";

const target = resolve(process.argv[2] ?? join(WEB, "../../hermes-ui.html"));

const { outputFiles } = await build({
  ...OPTIONS,
  ...PAGE,
  ...EAGER,
  define: { ...OPTIONS.define, LOCALES: JSON.stringify(locales) },
});
const output = (suffix) => outputFiles.find((file) => file.path.endsWith(suffix)).text.trim();

const parts = {
  icon: `data:image/svg+xml,${encodeURIComponent(readFileSync(join(WEB, "app/icon.svg"), "utf8").trim())}`,
  style: `<style>${output(".css")}</style>`,
  // esbuild escapes "</script"; these two also change where a browser, or the server's hash, sees a script end.
  script: `<script type="module">${output(".js").replace(/<(?=!--|script)/gi, "\\x3c")}</script>`,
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
