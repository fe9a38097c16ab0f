import { useState } from "react";
import { api } from "../lib";
import { type Job, JobOutput } from "./JobOutput";
import { useAction } from "./useAction";

interface Options {
  /** The output of a job that went well goes away. */
  brief?: boolean;
  onEnd?: () => unknown;
}

/** Starts jobs by POST and shows the last one. `running` is one that began before this page loaded. */
export function useJob(running?: string | null, { brief, onEnd }: Options = {}) {
  const [id, setId] = useState(running);
  const [ended, setEnded] = useState<string>();
  const { run, busy } = useAction(async (path: string, body?: object) =>
    setId((await api.post<{ job: string | null }>(path, body)).job),
  );
  function end(job: Job) {
    setEnded(job.id);
    if (brief && job.state === "done") setId(null);
    onEnd?.();
  }
  const output = id && <JobOutput key={id} id={id} onEnd={end} />;
  return { start: run, busy: busy || Boolean(id && id !== ended), output };
}
