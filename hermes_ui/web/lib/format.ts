// Numbers and times in the user's locale. Times are epoch seconds, as the server gives them.
import { serverNow } from "./clock";
import { locale, t } from "./i18n";

/** Making a formatter costs far more than using one. */
function cached<Options, Formatter>(make: new (locale: string | undefined, options: Options) => Formatter) {
  const made = new Map<string, Formatter>();
  return (options: Options): Formatter => {
    const key = JSON.stringify(options);
    const formatter = made.get(key) ?? new make(locale, options);
    made.set(key, formatter);
    return formatter;
  };
}

const numbers = cached<Intl.NumberFormatOptions, Intl.NumberFormat>(Intl.NumberFormat);
const dates = cached<Intl.DateTimeFormatOptions, Intl.DateTimeFormat>(Intl.DateTimeFormat);
const relative = cached<Intl.RelativeTimeFormatOptions, Intl.RelativeTimeFormat>(Intl.RelativeTimeFormat);

export const formatNumber = (value: number, options: Intl.NumberFormatOptions = {}) => numbers(options).format(value);

/** 12.3K */
export const formatCompact = (value: number) => formatNumber(value, { notation: "compact", maximumFractionDigits: 1 });

/** A share from 0 to 1. */
export const formatPercent = (share: number) => formatNumber(share, { style: "percent" });

/** US dollars in whole cents, so that a column lines up. Less than a cent gets the digits that it needs. */
export const formatCost = (dollars: number, digits = dollars < 0.01 ? 4 : 2) =>
  formatNumber(dollars, { style: "currency", currency: "USD", maximumFractionDigits: digits });

const amount = (value: number, unit: string, digits = 0, unitDisplay: "short" | "narrow" = "narrow") =>
  formatNumber(value, { style: "unit", unit, unitDisplay, maximumFractionDigits: digits });

export function formatBytes(bytes: number): string {
  const power = Math.min(4, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  const unit = `${["", "kilo", "mega", "giga", "tera"][power]}byte`;
  return power ? amount(bytes / 1000 ** power, unit, 1, "short") : t("{bytes} B", { bytes });
}

const UNITS = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
  ["second", 1],
] as const;

/** 0.4s, 12s, 3m 5s, 2d 4h */
export function formatDuration(seconds: number): string {
  if (seconds < 10) return amount(Math.max(0, seconds), "second", 1);
  let left = Math.round(seconds);
  const parts = UNITS.slice(2).flatMap(([unit, size]) => {
    const count = Math.floor(left / size);
    left -= count * size;
    return Math.round(seconds) >= size ? [count ? amount(count, unit) : ""] : [];
  });
  return parts.slice(0, 2).join(" ").trim();
}

/** The date and time, or whatever `options` ask for. */
export const formatDate = (
  time: number,
  options: Intl.DateTimeFormatOptions = { dateStyle: "medium", timeStyle: "short" },
) => dates(options).format(time * 1000);

export const formatTime = (time: number) => formatDate(time, { timeStyle: "short" });

/** "5 minutes ago", "in 2 hours" */
export function formatRelative(time: number, style: Intl.RelativeTimeFormatStyle = "long"): string {
  const ahead = time - serverNow();
  const [unit, size] = UNITS.find(([, size]) => Math.abs(ahead) >= size) ?? UNITS[5];
  return size === 1 ? t("now") : relative({ style }).format(Math.trunc(ahead / size), unit);
}

const SOURCES: Record<string, string> = {
  web: t("Web"),
  channel: t("Channel"),
  cli: t("CLI"),
  cron: t("Scheduled"),
  subagent: t("Subagent"),
};

/** Where a chat began. */
export const sourceName = (source: string) => SOURCES[source] ?? source.charAt(0).toUpperCase() + source.slice(1);
