import { useCallback, useEffect, useRef, useState } from "react";
import { flushSync } from "react-dom";
import { create } from "zustand";
import { type ApiError, api, recall, remember, useAgent, useChanged } from "../../lib";
import { plain, withEndsOf } from "./lineEnds";

interface Version {
  raw: string;
  text: string;
  etag: string;
  /** Otherwise `text` is only an impression of the bytes, and must never be written back. */
  utf8: boolean;
}

/** Unsaved text, and the version that it started from. */
interface Draft {
  text: string;
  base: Version;
}

type Drafts = Record<string, Draft | undefined>;

// Drafts outlast their editor, so that leaving a screen, or a reload, loses nothing.
const useDrafts = create<Drafts>(() => recall("edits", {}, "tab"));
const unsaved = () => Object.values(useDrafts.getState()).some(Boolean);
document.addEventListener("visibilitychange", () => remember("edits", useDrafts.getState(), "tab"));
addEventListener("beforeunload", (event) => {
  remember("edits", useDrafts.getState(), "tab");
  if (unsaved()) event.preventDefault();
});

/** Whether there is unsaved text for an API path that `matches`. */
export function useUnsaved(matches: (path: string) => boolean): boolean {
  const prefix = `${useAgent()} `;
  return useDrafts((drafts) =>
    Object.keys(drafts).some((key) => drafts[key] && key.startsWith(prefix) && matches(key.slice(prefix.length))),
  );
}

/**
 * Lets unsaved text follow a file that moves: `rename` gives each API path's new one, or null to drop its text.
 * The result brings back what was dropped.
 */
export function moveDrafts(rename: (path: string) => string | null): () => void {
  const [kept, dropped]: [Drafts, Drafts] = [{}, {}];
  for (const [key, draft] of Object.entries(useDrafts.getState())) {
    const [agent, path = ""] = key.split(" ");
    const to = rename(path);
    if (to === null) dropped[key] = draft;
    else if (draft) kept[`${agent} ${to}`] = draft;
  }
  useDrafts.setState(kept, true);
  return () => useDrafts.setState(dropped);
}

async function fetchVersion(path: string, agent: string): Promise<Version> {
  const response = await api.request(path, {}, agent);
  const bytes = await response.arrayBuffer();
  const decode = (fatal: boolean) => new TextDecoder("utf-8", { fatal, ignoreBOM: true }).decode(bytes);
  const etag = response.headers.get("ETag") ?? "";
  try {
    const raw = decode(true);
    return { raw, text: plain(raw), etag, utf8: true };
  } catch {
    return { raw: "", text: plain(decode(false)), etag, utf8: false };
  }
}

export type TextFile = ReturnType<typeof useTextFile>;

/**
 * Edits the text at `api/<path>`: GET gives it with an ETag, and PUT takes it with If-Match and answers 412 if stale.
 * It follows the path's topic. A null path loads nothing.
 */
export function useTextFile(path: string | null) {
  const agent = useAgent();
  const key = `${agent} ${path}`;
  const [loaded, setLoaded] = useState<{ key: string; version?: Version; error?: ApiError }>();
  const [refusal, setRefusal] = useState<{ key: string; error: unknown }>();
  const [saving, setSaving] = useState(false);
  const draft = useDrafts((drafts) => drafts[key]);
  const { version: disk, error: loadError } = loaded?.key === key ? loaded : {};
  const newest = useRef(0);
  /** The file whose save was asked for during another. */
  const due = useRef<string>();

  const reload = useCallback(async () => {
    if (path === null) return;
    const turn = ++newest.current;
    const answer = await fetchVersion(path, agent).then(
      (version) => ({ version }),
      (error: ApiError) => ({ error }),
    );
    if (turn === newest.current)
      setLoaded((old) => ({ key, version: old?.key === key ? old.version : undefined, ...answer }));
  }, [path, agent, key]);
  useEffect(() => void reload(), [reload]);
  useChanged(path ?? "", reload);

  function edit(text: string, base: Version | undefined) {
    useDrafts.setState({ [key]: base && text !== base.text ? { text, base } : undefined });
  }

  /** Never throws. Gives whether the text is now on disk. */
  async function write(base: Version | undefined): Promise<boolean> {
    const text = useDrafts.getState()[key]?.text;
    if (path === null || text === undefined || !base) return true;
    if (saving) due.current = key;
    if (saving || !base.utf8) return false;
    setSaving(true);
    setRefusal(undefined);
    try {
      const raw = await withEndsOf(base.raw, text);
      const version = { raw, text, etag: await api.write(path, raw, base.etag), utf8: true };
      // The old text must not show for a moment once the draft is gone, which would move the caret.
      flushSync(() => setLoaded((old) => (old?.key === key ? { key, version } : old)));
      // What was typed while the save was under way is still unsaved.
      edit(useDrafts.getState()[key]?.text ?? base.text, version);
      return true;
    } catch (error) {
      if ((error as ApiError).status !== 412) setRefusal({ key, error });
      return false;
    } finally {
      await reload();
      setSaving(false);
    }
  }

  const gone = loadError?.status === 404;
  const moved = draft && disk && !gone && disk.etag !== draft.base.etag;
  // A new tag alone is no conflict: the file was touched, or a part that is not shown changed.
  const clash = moved && disk.text !== draft.base.text;
  const base = gone ? draft && { ...draft.base, etag: "" } : moved && !clash ? disk : draft?.base;

  useEffect(() => {
    if (saving) return;
    if (due.current === key) void write(base);
    due.current = undefined;
  });

  return {
    /** Undefined until it has loaded. Lines end in \n. */
    text: draft?.text ?? disk?.text,
    setText: (text: string) => edit(text, useDrafts.getState()[key]?.base ?? disk),
    dirty: Boolean(draft),
    editable: Boolean(draft ?? disk?.utf8),
    saving,
    save: () => write(base),
    discard() {
      edit("", undefined);
      setRefusal(undefined);
    },
    reload,
    loadError,
    saveError: refusal?.key === key ? refusal.error : undefined,
    /** Set while the file differs from what the unsaved text started from. */
    conflict:
      clash && !saving
        ? {
            base: draft.base.text,
            theirs: disk.text,
            overwrite: () => write({ ...disk, utf8: true }),
            /** Goes on editing with this text, as a change to their version. */
            resolve: disk.utf8 ? (text: string) => edit(text, disk) : undefined,
          }
        : null,
  };
}
