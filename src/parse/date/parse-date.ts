import { UsageError } from "../../core/errors.js";
import { factsOf } from "../../core/market.js";
import { dayAt, dayOf, formatDay } from "./calendar.js";
import type { DateFlag, DateReason, Finding, WantedDate } from "./finding.js";
import { readText } from "./read-text.js";

export interface DateOptions {
  /** Orders day and month. */
  market?: string | undefined;
  /** When the text was seen. Without it, a date that depends on it is refused: the clock is never read. */
  now?: Date | undefined;
  /** An IANA name. Without it, days are counted in UTC and a timestamp keeps the date that it was written with. */
  timeZone?: string | undefined;
  /** Refuses a date that is labelled as another. Without it, any one date is read, and of several the posted one. */
  wanted?: WantedDate | undefined;
}

export type ParsedDate =
  | { status: "ok"; date: string; flags?: DateFlag[]; raw: string }
  | {
      status: "missing" | "unparseable";
      reason: DateReason | "inexact_date" | "no_match" | "empty" | "too_long";
      /** The latest date that "30+ days ago" can mean. */
      onOrBefore?: string;
      raw: string | null;
    };

/** Bounds the work that any string can cause. */
const LONGEST_TEXT = 500;
const ISO = /^\d{4}-\d\d-\d\d(?:[T ](?:[01]\d|2[0-3]):[0-5]\d(?::[0-6]\d(?:[.,]\d+)?)?(Z|[+-]\d\d(?::?\d\d)?)?)?$/;
const COMPACT = /^((?:19|20)\d\d)(\d\d)(\d\d)(?:T?(\d\d)(\d\d)(\d\d)?(Z|[+-]\d{4})?)?$/;
const EPOCH = /^(?:\/Date\()?([12]\d{9})(?:\d{3}|\.\d+)?(?:(?:[+-]\d{4})?\)\/)?$/;

/** The calendar date that a text gives, absolute or relative, in any language that we know. */
export function parseDate(raw: string | null | undefined, options: DateOptions = {}): ParsedDate {
  const { now, timeZone, wanted } = options;
  const market = options.market === undefined ? undefined : factsOf(options.market);
  if (now !== undefined && !(now instanceof Date && Number.isFinite(now.getTime()))) {
    throw new UsageError("invalid_now", "`now` is not a valid Date.", { remedy: "Give the time the text was seen." });
  }
  if (raw === null || raw === undefined) return { status: "missing", reason: "no_match", raw: null };
  let text = raw.trim();
  if (text === "") return { status: "missing", reason: "empty", raw };
  if (text.length > LONGEST_TEXT) text = text.replace(/\s+/g, " ");
  if (text.length > LONGEST_TEXT) return { status: "unparseable", reason: "too_long", raw };

  const iso = ISO.exec(text);
  if (iso && !(iso[1] && timeZone)) {
    const exists = dayOf(Number(text.slice(0, 4)), Number(text.slice(5, 7)), Number(text.slice(8, 10))) !== undefined;
    return exists ? { status: "ok", date: text.slice(0, 10), raw } : present({ reason: "impossible_date" }, raw);
  }
  const epochSeconds = EPOCH.exec(text)?.[1];
  if (epochSeconds) return present({ day: dayAt(Number(epochSeconds) * 1000, timeZone) }, raw);
  text = text.replace(COMPACT, (_, year, month, date, hour, minute, second = "00", zone = "") =>
    hour ? `${year}-${month}-${date}T${hour}:${minute}:${second}${zone}` : `${year}-${month}-${date}`,
  );
  const finding = readText(text, { market, nowMs: now?.getTime(), timeZone, wanted });
  const isOther = wanted === "posted" && now && !iso && liesAhead(finding, dayAt(now.getTime(), timeZone));
  return present(isOther ? { reason: "other_date" } : finding, raw);
}

/** A start or a deadline, whatever its label. A written date gets a day's grace, for the site's time zone. */
function liesAhead(finding: Finding, today: number): boolean {
  return "day" in finding && finding.day > today + (finding.relative ? 0 : 1);
}

function present(finding: Finding, raw: string): ParsedDate {
  if ("day" in finding) {
    const date = formatDay(finding.day);
    if (!date) return { status: "unparseable", reason: "impossible_date", raw };
    return { status: "ok", date, ...(finding.flag && { flags: [finding.flag] }), raw };
  }
  const onOrBefore = "onOrBefore" in finding ? formatDay(finding.onOrBefore ?? Number.NaN) : undefined;
  return { status: "unparseable", reason: finding.reason, ...(onOrBefore && { onOrBefore }), raw };
}
