import { UsageError } from "../../core/errors.js";
import { DAY_MS } from "../../core/time-units.js";

// Days are counted from 1970-01-01 throughout this folder.

const offsetFormats = new Map<string, Intl.DateTimeFormat>();

/** Years outside 1900 to 2199 are placeholders, or belong to another calendar. */
export function dayOf(year: number, month: number, date: number): number | undefined {
  if (!(year >= 1900 && year < 2200 && month >= 1 && month <= 12 && date >= 1)) return undefined;
  const ms = Date.UTC(year, month - 1, date);
  return date <= 28 || ms < Date.UTC(year, month, 1) ? ms / DAY_MS : undefined;
}

export const yearOf = (day: number): number => new Date(day * DAY_MS).getUTCFullYear();

export function formatDay(day: number): string | undefined {
  const year = yearOf(day);
  return year >= 1900 && year < 2200 ? new Date(day * DAY_MS).toISOString().slice(0, 10) : undefined;
}

/** One month before 31 March is the last day of February. */
export function addMonths(day: number, months: number): number {
  const from = new Date(day * DAY_MS);
  const [year, month] = [from.getUTCFullYear(), from.getUTCMonth() + months];
  return Math.min(Date.UTC(year, month, from.getUTCDate()), Date.UTC(year, month + 1, 0)) / DAY_MS;
}

/** The day that a wall calendar in the zone shows at this instant. */
export function dayAt(instantMs: number, timeZone: string | undefined): number {
  // No date that we give lies this far out, and Intl throws on an instant that Date cannot hold.
  if (!(Math.abs(instantMs) < 1e14)) return Number.NaN;
  if (timeZone === undefined || timeZone === "UTC") return Math.floor(instantMs / DAY_MS);
  const [, sign, hours = 0, minutes = 0] =
    /GMT([+−-])(\d\d):(\d\d)/.exec(offsetFormat(timeZone).format(instantMs)) ?? [];
  const offsetMs = (Number(hours) * 60 + Number(minutes)) * (sign === "+" ? 60_000 : -60_000);
  return Math.floor((instantMs + offsetMs) / DAY_MS);
}

function offsetFormat(timeZone: string): Intl.DateTimeFormat {
  try {
    const format =
      offsetFormats.get(timeZone) ?? new Intl.DateTimeFormat("en-US", { timeZone, timeZoneName: "longOffset" });
    offsetFormats.set(timeZone, format);
    return format;
  } catch {
    throw new UsageError("unknown_time_zone", `There is no time zone "${timeZone}".`, {
      remedy: 'Give an IANA name, such as "Europe/Berlin".',
    });
  }
}
