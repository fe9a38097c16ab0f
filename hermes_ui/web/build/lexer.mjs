// Keeps only marked's lexer. Its module ends by making a default instance, which holds on to the whole HTML renderer.
import { readFileSync } from "node:fs";

export const lexer = {
  name: "lexer",
  setup(build) {
    build.onLoad({ filter: /marked\.esm\.js$/ }, ({ path }) => {
      const source = readFileSync(path, "utf8");
      const local = (name) => source.match(new RegExp(`([\\w$]+) as ${name}\\b`))?.[1];
      const end = source.lastIndexOf("var ", source.indexOf(`=new ${local("Marked")};`));
      if (end <= 0) throw new Error("marked's module has changed its shape.");
      const exports = ["Lexer", "Tokenizer"].map((name) => `${local(name)} as ${name}`);
      return { contents: `${source.slice(0, end)}export{${exports}}` };
    });
  },
};
