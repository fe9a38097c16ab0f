// Small pieces that show a state or a figure.

import type { LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import { create } from "zustand";
import { formatDate, formatRelative, keyCaps } from "../lib";
import type { Tone } from "./classes";

export const Spinner = () => <span className="spinner" aria-hidden />;

export function Badge(props: { tone?: Tone; icon?: LucideIcon; title?: string; children: ReactNode }) {
  return (
    <span className="badge" data-tone={props.tone ?? "neutral"} title={props.title}>
      {props.icon && <props.icon size="1em" />}
      {props.children}
    </span>
  );
}

/** A coloured dot. Give it a label unless text beside it says the same. */
export function Dot({ tone = "neutral", label }: { tone?: Tone; label?: string }) {
  return <span className="dot" data-tone={tone} title={label} {...(label && { role: "img", "aria-label": label })} />;
}

function Bar({ kind, label, share, tone }: { kind: string; label: string; share: number | null; tone: Tone }) {
  const percent = share === null ? undefined : Math.round(Math.min(1, Math.max(0, share)) * 100);
  return (
    <div className="bar" data-tone={tone} {...{ role: kind, "aria-label": label, "aria-valuenow": percent }}>
      <div style={percent === undefined ? undefined : { width: `${percent}%` }} />
    </div>
  );
}

/** Work under way: `value` from 0 to 1, or null when its end is unknown. */
export function Progress({ value = null, label }: { value?: number | null; label: string }) {
  return <Bar kind="progressbar" label={label} share={value} tone="accent" />;
}

/** How full something is. It turns amber at 80% and red at 95%. */
export function Meter({ value, max, label }: { value: number; max: number; label: string }) {
  const share = max ? value / max : 0;
  const tone = share >= 0.95 ? "danger" : share >= 0.8 ? "warn" : "accent";
  return <Bar kind="meter" label={label} share={share} tone={tone} />;
}

const useMinute = create(() => 0);
setInterval(() => useMinute.setState((count) => count + 1), 60_000);

/** "5 minutes ago", kept current, with the full date as its tooltip. `time` is in epoch seconds. */
export function Time({ time }: { time: number }) {
  useMinute();
  return (
    <time dateTime={new Date(time * 1000).toISOString()} title={formatDate(time)}>
      {formatRelative(time)}
    </time>
  );
}

export const Keys = ({ keys }: { keys: string }) => (
  <span className="keys">
    {keyCaps(keys).map((cap) => (
      <kbd key={cap}>{cap}</kbd>
    ))}
  </span>
);
