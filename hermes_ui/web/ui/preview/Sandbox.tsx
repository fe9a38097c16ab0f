import { Globe } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { api, t, useChanged } from "../../lib";
import { Button } from "../Button";
import { Failure } from "../Loaded";
import { Loading, Notice } from "../Notice";

interface Props {
  title: string;
  /** A file, or else `kind` and `code`. */
  path?: string;
  kind?: string;
  code?: string;
}

/** Runs untrusted HTML or SVG in a frame with no origin, and reloads it when one of its files changes. */
export function Sandbox({ title, path, kind, code }: Props) {
  const [preview, setPreview] = useState<{ url?: string; topic?: string; error?: unknown }>({});
  const [online, setOnline] = useState(false);
  const [blocked, setBlocked] = useState<string[]>([]);
  const [loads, setLoads] = useState(0);
  const frame = useRef<HTMLIFrameElement>(null);
  const scrolled = useRef(0);
  const reload = () => setLoads((count) => count + 1);
  useChanged(preview.topic ?? "", reload);

  useEffect(() => {
    const request = new AbortController();
    const body = { path, kind, code, online, base: new URL(".", location.href).href };
    api.post<object>("previews", body, request.signal).then(setPreview, (error) => {
      if (!request.signal.aborted) setPreview({ error });
    });
    return () => request.abort();
  }, [path, kind, code, online, loads]);

  useEffect(() => {
    // The page can say anything, so what it says only ever becomes a number or a host name on show.
    function heard({ source, data }: MessageEvent) {
      if (source !== frame.current?.contentWindow) return;
      if (typeof data?.scrolled === "number") scrolled.current = data.scrolled;
      const host = String(data?.blocked).match(/^(?:https|wss):\/\/([\w.:-]{1,80})/)?.[1];
      if (!host || host === location.host) return;
      setBlocked((hosts) => (hosts.includes(host) || hosts.length > 4 ? hosts : [...hosts, host]));
    }
    addEventListener("message", heard);
    return () => removeEventListener("message", heard);
  }, []);

  if (!preview.url) return preview.error ? <Failure error={preview.error} retry={reload} /> : <Loading />;
  const allow = (
    <Button small onClick={() => setOnline(true)}>
      {t("Allow outside hosts")}
    </Button>
  );
  return (
    <>
      {blocked.length > 0 && !online && (
        <Notice icon={Globe} actions={allow}>
          {t("Blocked {hosts}. If you allow it, this page can also send out what is in its folder.", {
            hosts: blocked.join(", "),
          })}
        </Notice>
      )}
      <iframe
        key={preview.url}
        ref={frame}
        className="viewer-frame"
        title={title}
        name={String(scrolled.current)}
        src={preview.url}
        sandbox="allow-scripts allow-forms"
      />
    </>
  );
}
