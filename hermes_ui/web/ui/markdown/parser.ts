// Building marked's patterns is a third of the time that the page's modules take to start, so it waits for its first use.
declare function require(path: "./syntax"): typeof import("./syntax");

let built: typeof import("./syntax") | undefined;

export function syntax(): typeof import("./syntax") {
  built ??= require("./syntax");
  return built;
}

// The first word of a reply should not wait for it either, nor for the browser to compile the patterns.
setTimeout(() => syntax().lexBlocks("a"), 1000);
