// The shapes of a transcript, as the server gives them.

export interface ToolPart {
  kind: "tool";
  call_id: string;
  name: string;
  preview: string;
  args: Record<string, unknown> | null;
  state: "running" | "done" | "failed" | "unknown";
  /** Why a call that failed was never run. */
  refusal?: "denied" | "expired" | "withdrawn" | "blocked";
  result: string | null;
  /** The whole is at `api/sessions/{id}/tools/{call_id}`. */
  clipped: boolean;
  duration: number | null;
  diff: string | null;
}

export interface SubagentPart {
  kind: "subagent";
  id: string;
  goal: string;
  state: "running" | "done" | "failed";
  summary: string | null;
  session_id: string | null;
}

export interface AttachmentPart {
  kind: "attachment";
  name: string;
  path: string;
  type: string;
  size: number;
}

export type Part =
  | { kind: "text" | "reasoning"; text: string }
  | { kind: "steer"; text: string }
  | { kind: "notice"; notice: "compressed" | "delegation" | "kickoff"; text: string }
  | ToolPart
  | SubagentPart
  | AttachmentPart;

export interface Message {
  id: string;
  role: "user" | "assistant" | "notice";
  parts: Part[];
  time: number;
  /** Of the request that sent a user's message. */
  request_id?: string;
  status?: "streaming" | "done" | "stopped" | "paused" | "interrupted" | "failed";
  error?: string;
  speaker?: string;
  stats?: { model: string | null; input_tokens: number; output_tokens: number; seconds: number; cost: number | null };
  /** A claim of work that no tool call backs. */
  unverified?: string;
  siblings?: { index: number; branches: string[] };
}

export interface Approval {
  approval_id: string;
  /** The agent that wants to run it. */
  asker?: string;
  command: string;
  description: string;
  choices: string[];
  expires_at: number;
}
