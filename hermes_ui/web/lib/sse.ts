export interface Frame {
  id: string | undefined;
  data: string;
}

/** Calls `onFrame` for each server-sent event of a response, until the stream ends, and `onBytes` as any arrive. */
export async function readFrames(
  response: Response,
  onFrame: (frame: Frame) => void,
  onBytes?: () => void,
): Promise<void> {
  const reader = response.body?.getReader();
  const decoder = new TextDecoder();
  let [rest, midBreak] = ["", false];
  for (let chunk = await reader?.read(); chunk && !chunk.done; chunk = await reader?.read()) {
    onBytes?.();
    // Only the new text is searched, so that a long event in many pieces is not read over and over.
    const blocks: string[] = ((midBreak ? "\n" : "") + decoder.decode(chunk.value, { stream: true })).split("\n\n");
    const last = blocks.pop() ?? "";
    if (blocks.length) [blocks[0], rest] = [rest + blocks[0], ""];
    midBreak = last.endsWith("\n");
    rest += midBreak ? last.slice(0, -1) : last;
    for (const block of blocks) {
      const lines = block.split("\n");
      const field = (name: string) =>
        lines.filter((line) => line.startsWith(name)).map((line) => line.slice(name.length).replace(/^ /, ""));
      const data = field("data:").join("\n");
      if (data) onFrame({ id: field("id:")[0], data });
    }
  }
}
