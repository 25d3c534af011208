import { addMonths, dayAt } from "./calendar.js";
import { type Finding, type Form, form, placeOf, type Setting } from "./finding.js";

const TERM = "(?:\\d+(?:[.,]\\d+)?|X) (?:[+P] )?U[a-z]";
const MONTHS: Record<string, number> = { y: 12, o: 1 };
const DAYS: Record<string, number> = { w: 7, d: 1 };
const SECONDS: Record<string, number> = { w: 604_800, d: 86_400, h: 3600, i: 60, s: 1 };

export const relativeForms = (): Form[] => [
  form(
    `(?<before>(?:[AFPLY+>] ){0,3})(?<vague>(?:X|\\d+) [-R] |X (?:J )?)?(?<terms>${TERM}(?: (?:[,J] )?${TERM}){0,5})(?<after>(?: [PL+](?! \\d))?(?: [AG](?: \\+(?= $))?)?)`,
    readSpan,
  ),
  form("(?<word>D[a-e])", ({ word = "" }, { plain, nowMs, timeZone }) => {
    if (!plain) return undefined;
    if (nowMs === undefined) return { reason: "needs_now" };
    return { day: dayAt(nowMs, timeZone) + placeOf(word) - 2, relative: true };
  }),
];

/** A weekday or a time of day counts only when the text holds nothing else. */
export function readAlone(shape: string, hasTime: boolean, { nowMs, timeZone, label }: Setting): Finding | undefined {
  const rest = shape.replace(/ [BEC,.-](?= )/g, "").trim();
  const weekday = (hasTime || label ? /^(?:Y )?([WV].)(?: Y)?$/ : /^(?:Y )?(W.)(?: Y)?$/).exec(rest)?.[1];
  if (!weekday && !(hasTime && rest === "")) return undefined;
  if (nowMs === undefined) return { reason: "needs_now" };
  const today = dayAt(nowMs, timeZone);
  // Day 0 was a Thursday.
  const back = weekday ? (((today + 4 - placeOf(weekday)) % 7) + 7) % 7 : 0;
  const shift = rest.includes("Y") ? -(back || 7) : label === "C" ? (7 - back) % 7 : -back;
  return { day: today + shift, flag: "day_assumed", relative: true };
}

function readSpan(parts: Record<string, string | undefined>, setting: Setting): Finding | undefined {
  const { before = "", after = "", terms = "", vague } = parts;
  const marks = before + after;
  const { nowMs, timeZone, label, plain } = setting;
  const directed = /[AFG]/.test(marks);
  // In some languages the word for "in" also means "over".
  const open = /[P+>]|A F/.test(marks + terms);
  // Boards write an age as "3d". A bare "6 months" is more often the length of a contract.
  if (!directed && (!plain || (!label && /U[yo]/.test(terms)))) return undefined;
  const sign = marks.includes("A") || (!directed && label !== "C") ? -1 : 1;
  if (sign > 0 && (label === "B" || label === "E")) return { reason: "ambiguous_date" };
  if (nowMs === undefined) return { reason: "needs_now" };
  const long = /U[yowd]/.test(terms);
  if (
    vague ||
    /X (?:P )?U[^is]|\b0\d\d|[.,]\d{3}|[.,]\d+ U[yo]/.test(terms) ||
    marks.includes("Y") ||
    (long && marks.includes("L"))
  ) {
    return { reason: "inexact_date" };
  }

  let [months, days, seconds] = [0, 0, 0];
  for (const [, written = "", unit = ""] of terms.matchAll(/([\d.,]*\d) (?:[+P] )?U(.)/g)) {
    const count = sign * Number(written.replace(",", "."));
    months += count * (MONTHS[unit] ?? 0);
    // Whole days are steps on the calendar, which a change to summer time must not shift.
    if (DAYS[unit] && Number.isInteger(count)) days += count * DAYS[unit];
    else seconds += count * (SECONDS[unit] ?? 0);
  }
  const day = addMonths(dayAt(nowMs + seconds * 1000, timeZone), months) + days;
  if (open) return sign < 0 ? { reason: "inexact_date", onOrBefore: day } : { reason: "inexact_date" };
  const rough = /U[yow]$/.test(terms) || marks.includes("L");
  return { day, relative: true, flag: rough ? "approximate" : directed || label ? undefined : "past_assumed" };
}
