// The module "grammars": highlight.js's languages, with what only running each of them tells: its other names, and the
// languages that it embeds. The page then builds just those that a reply uses.
import hljs from "highlight.js/lib/core";

const NAMES = `bash c cpp csharp css dart diff dockerfile elixir go graphql haskell ini java javascript json kotlin less
  lua makefile markdown nginx objectivec perl php php-template powershell python python-repl r ruby rust scala scss shell
  sql swift typescript vbnet wasm xml yaml`.split(/\s+/);

const pathOf = (name) => `highlight.js/lib/languages/${name}`;

/** A language and, after it, all that it embeds. */
function needs(name) {
  const names = new Set([name]);
  const rules = new Set([hljs.getLanguage(name)]);
  for (const rule of rules) {
    for (const inner of [rule.subLanguage].flat().filter((one) => NAMES.includes(one))) {
      names.add(inner);
      rules.add(hljs.getLanguage(inner));
    }
    for (const part of Object.values(rule)) if (part && typeof part === "object") rules.add(part);
  }
  return [...names];
}

async function source() {
  for (const name of NAMES) hljs.registerLanguage(name, (await import(pathOf(name))).default);
  const aliases = NAMES.flatMap((name) => [hljs.getLanguage(name).aliases ?? []].flat());
  const nameOf = (alias) => NAMES.find((name) => hljs.getLanguage(name) === hljs.getLanguage(alias));
  const table = [...new Set([...NAMES, ...aliases])].map((alias) => [alias.toLowerCase(), needs(nameOf(alias))]);
  return `export const NEEDS = new Map(${JSON.stringify(table)});
    export const GRAMMARS = {${NAMES.map((name) => `"${name}": () => require("${pathOf(name)}")`)}};`;
}

export const grammars = {
  name: "grammars",
  setup(build) {
    build.onResolve({ filter: /^grammars$/ }, ({ path }) => ({ path, namespace: path }));
    build.onLoad({ filter: /./, namespace: "grammars" }, async () => ({
      contents: await source(),
      resolveDir: build.initialOptions.absWorkingDir,
    }));
  },
};
