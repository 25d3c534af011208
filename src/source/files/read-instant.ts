const ISO =
  /^(\d{4})[-/](\d\d)[-/](\d\d)(?:[T ](\d\d?):(\d\d)(?::(\d\d)(?:[.,](\d+))?)?)? ?(?:Z|UTC|GMT|([+-])(\d\d)(?::?([0-5]\d))?)?$/i;
const HTTP_DATE = /^(?:[a-z]{3}, )?(\d\d?) ([a-z]{3}) (\d{4}) (\d\d:\d\d(?::\d\d)? (?:GMT|UTC|[+-]\d{4}))$/i;
const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/**
 * An instant as programs write it: ISO 8601 and PostgreSQL's spelling of it (UTC if no zone is named), an HTTP date,
 * or epoch time. `Date.parse` would use the host's time zone, and accept 30 February.
 */
export function readInstant(value: unknown): Date | undefined {
  if (typeof value === "number") return fromEpoch(value);
  if (typeof value !== "string") return undefined;
  const text = value.trim();
  const iso = ISO.exec(text);
  if (iso) return fromIso(iso);
  if (/^\d{9,19}(?:\.\d+)?$/.test(text)) return fromEpoch(Number(text));
  const [, day, monthName, year, time] = HTTP_DATE.exec(text) ?? [];
  if (!day || !monthName) return undefined;
  const month = String(MONTHS.indexOf(monthName.toLowerCase()) + 1);
  return readInstant(`${year}-${month.padStart(2, "0")}-${day.padStart(2, "0")} ${time}`);
}

function fromIso(parts: RegExpExecArray): Date | undefined {
  const part = (index: number) => Number(parts[index] ?? 0);
  const month = part(2) - 1;
  const day = part(3);
  if (part(1) < 100 || part(4) > 23 || part(5) > 59 || part(6) > 59 || part(9) > 15) return undefined;
  const milliseconds = parts[7] ? Number(parts[7].slice(0, 3).padEnd(3, "0")) : 0;
  const wallMs = Date.UTC(part(1), month, day, part(4), part(5), part(6), milliseconds);
  if (month < 0 || month > 11 || day < 1 || (day > 28 && new Date(wallMs).getUTCDate() !== day)) return undefined;
  return new Date(wallMs - (parts[8] === "-" ? -1 : 1) * (part(9) * 60 + part(10)) * 60_000);
}

/** Seconds, milliseconds, microseconds or nanoseconds: for a date of the web's lifetime, the size tells which. */
function fromEpoch(count: number): Date | undefined {
  let milliseconds = count * 1000;
  for (let steps = 0; steps < 3 && milliseconds >= 1e14; steps++) milliseconds /= 1000;
  const instant = new Date(Math.round(milliseconds));
  return Number.isNaN(instant.getTime()) ? undefined : instant;
}
