// Builds hermes_ui/extension/ into hermes_ui/vendor/extension/. It is not minified: people should be able to read it.
import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { build } from "esbuild";
import { VENDOR, WEB } from "./options.mjs";

const SOURCE = join(WEB, "../extension");
const TARGET = join(VENDOR, "extension");

export async function buildExtension() {
  rmSync(TARGET, { recursive: true, force: true });
  await build({
    absWorkingDir: SOURCE,
    entryPoints: { worker: "worker/main.ts", page: "page/main.ts", popup: "popup/main.ts" },
    outdir: TARGET,
    bundle: true,
    charset: "utf8",
    target: "chrome120",
    logLevel: "warning",
  });
  for (const name of ["manifest.json", "address.json", "words.json"])
    copyFileSync(join(SOURCE, name), join(TARGET, name));
  for (const name of ["popup.html", "popup.css"]) copyFileSync(join(SOURCE, "popup", name), join(TARGET, name));
  copyFileSync(join(WEB, "../remote/static/icon-192.png"), join(TARGET, "icon.png"));
}
