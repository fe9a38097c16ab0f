import { api } from "../../lib";

/** The access rules in force. */
export interface Rules {
  remote: boolean;
  base_url: string;
  local_only: boolean;
  /** The command that runs this copy. */
  program: string;
  problem: string | null;
  password: "environment" | "settings" | null;
  flags: { host: string | null; allow_hosts: string[] };
}

/** Makes a change that may start remote mode. This browser gets a cookie first, or the change would lock it out. */
export async function staySignedIn<T>(change: () => Promise<T>): Promise<T> {
  await api.post("remember");
  return change();
}
