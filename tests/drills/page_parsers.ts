// Runs the page's parsers on the cases that test_page_parsers.py gives on standard input.
import { readFileSync } from "node:fs";
import { readFrames } from "../../hermes_ui/web/lib/sse";
import { parse } from "../../hermes_ui/web/ui/diff/parse";

async function frames(chunks: Iterable<Uint8Array>) {
  const found: unknown[] = [];
  const source = chunks[Symbol.iterator]();
  const body = { getReader: () => ({ read: async () => source.next() }) };
  await readFrames({ body } as unknown as Response, ({ id, data }) => found.push([id ?? null, data]));
  return found;
}

/** The processor's seconds for this many pieces of one event, and for as many lines of a diff. */
async function work(count: number) {
  const bytes = (text: string) => new TextEncoder().encode(text);
  const chunks = [bytes("data: "), ...Array(count).fill(bytes("é".repeat(100))), bytes("\n\n")];
  const start = process.cpuUsage();
  await frames(chunks);
  parse(`@@ -1,${count} +1,${count} @@\n${"-a\n+b\n".repeat(count)}`);
  return process.cpuUsage(start).user / 1e6;
}

const { streams, diffs } = JSON.parse(readFileSync(0, "utf8"));
const answer = {
  streams: await Promise.all(streams.map((chunks: number[][]) => frames(chunks.map((one) => Uint8Array.from(one))))),
  diffs: diffs.map(parse),
  work: [await work(1000), await work(16_000)],
};
console.log(JSON.stringify(answer));
