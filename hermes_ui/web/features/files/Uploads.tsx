import { X } from "lucide-react";
import { create } from "zustand";
import { api, errorText, plural, t, withQuery } from "../../lib";
import { IconButton, Progress, toast } from "../../ui";

export interface Upload {
  file: File;
  folder: string;
}

// They go one at a time, to leave the browser's connections free, and go on when the screen is left.
const useUploads = create(() => ({ waiting: [] as Upload[], share: 0, stop: new AbortController() }));

export async function upload(added: Upload[]): Promise<void> {
  const busy = useUploads.getState().waiting.length > 0;
  useUploads.setState(({ waiting }) => ({ waiting: [...waiting, ...added] }));
  if (busy) return;
  const stop = new AbortController();
  const options = { signal: stop.signal, onProgress: (share: number) => useUploads.setState({ share }) };
  useUploads.setState({ stop });
  let done = 0;
  for (let next = added[0]; next; next = useUploads.getState().waiting[0]) {
    const { file, folder } = next;
    try {
      await api.upload(withQuery("upload", { name: file.name, folder }), file, options);
      done++;
    } catch (error) {
      if (!stop.signal.aborted) toast.error(`${file.name}: ${errorText(error)}`);
    }
    useUploads.setState(({ waiting }) => ({ waiting: stop.signal.aborted ? [] : waiting.slice(1), share: 0 }));
  }
  if (done) toast(plural(done, "Uploaded {n} file", "Uploaded {n} files"));
}

export function Uploads() {
  const { waiting, share, stop } = useUploads();
  if (!waiting[0]) return null;
  return (
    <div className="inline small">
      <div className="grow">
        <div className="truncate">
          {waiting[0].file.name} {waiting.length > 1 && `+${waiting.length - 1}`}
        </div>
        <Progress value={share} label={t("Upload")} />
      </div>
      <IconButton small icon={X} label={t("Cancel upload")} onClick={() => stop.abort()} />
    </div>
  );
}
