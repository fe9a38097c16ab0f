import { fileURLToPath } from "node:url";
import { icons } from "./icons.mjs";
import { lexer } from "./lexer.mjs";
import { react } from "./react.mjs";

export const WEB = fileURLToPath(new URL("..", import.meta.url));
export const VENDOR = fileURLToPath(new URL("../../vendor/", import.meta.url));

/** What the page and the vendor bundles share. Paths stay relative, so the output is the same on every machine. */
export const OPTIONS = {
  absWorkingDir: WEB,
  preserveSymlinks: true,
  bundle: true,
  minify: true,
  write: false,
  metafile: true,
  format: "esm",
  charset: "utf8",
  legalComments: "none",
  target: ["chrome114", "firefox125", "safari17"],
  define: { "process.env.NODE_ENV": '"production"' },
  logLevel: "warning",
};

export const PAGE = { entryPoints: ["app/main.ts"], outdir: "page", plugins: [lexer, icons, react] };

/** Chromium then compiles the whole script beside the page's thread, and not each function on it at its first call. */
export const EAGER = "//# allFunctionsCalledOnLoad";
