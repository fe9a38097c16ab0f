// Gives React's CommonJS packages the form of ES modules. Otherwise each module that imports one makes its own copy of
// the exports, as getters, and every element and hook goes through those under a different name.
import { createRequire } from "node:module";

export const react = {
  name: "react",
  setup(build) {
    const resolveDir = build.initialOptions.absWorkingDir;
    build.onResolve({ filter: /^react(-dom|\/jsx-runtime)?$/ }, ({ path, kind }) =>
      kind === "import-statement" ? { path, namespace: "react" } : undefined,
    );
    build.onLoad({ filter: /./, namespace: "react" }, ({ path }) => {
      const names = Object.keys(createRequire(import.meta.url)(path)).sort();
      const lines = [
        `const all = require("${path}"), one = (name) => all[name];`,
        "export default all;",
        ...names.map((name) => `export const ${name} = /* @__PURE__ */ one("${name}");`),
      ];
      return { contents: lines.join("\n"), resolveDir };
    });
  },
};
