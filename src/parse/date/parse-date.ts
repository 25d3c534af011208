export interface DateOptions {
  market?: string | undefined;
  /** When the text was seen. */
  now?: Date | undefined;
  timeZone?: string | undefined;
}

export type ParsedDate =
  | { status: "ok"; date: string; raw: string }
  | { status: "missing" | "unparseable"; reason: "empty" | "not_a_date"; raw: string };

const ISO =
  /^(\d{4}-\d{2}-\d{2})(?:[T ](?:[01]\d|2[0-3]):[0-5]\d(?::\d{2}(?:[.,]\d+)?)?\s?(?:Z|[+-]\d{2}(?::?\d{2})?)?)?$/i;

/** The calendar date of an ISO 8601 date or timestamp, as its writer gave it. */
export function parseDate(raw: string, _options: DateOptions = {}): ParsedDate {
  if (raw.trim() === "") return { status: "missing", reason: "empty", raw };
  const date = ISO.exec(raw.trim())?.[1];
  // PostgreSQL has no year 0, and `Date` rolls 30 February over into March.
  const exists = date && !date.startsWith("0000") && new Date(`${date}T00:00:00Z`).toJSON()?.startsWith(date);
  return exists ? { status: "ok", date, raw } : { status: "unparseable", reason: "not_a_date", raw };
}
