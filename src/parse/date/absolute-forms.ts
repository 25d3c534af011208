import { dayAt, dayOf, yearOf } from "./calendar.js";
import { type Finding, type Form, form, placeOf, type Setting } from "./finding.js";

const DATE = "(?<date>\\d\\d?)";
const MONTH = "(?<month>M[a-l])";
const YEAR = "(?<year>\\d{4})";
const SHORT_YEAR = "(?<year>\\d\\d)(?! [.,] \\d\\d | U| \\?)";
const GAP = " (?:[-/.,] ){0,2}";
const UNTIL = "(?<range> [-~RJ] \\d\\d?(?! M))?";
/** These markets put the year first, and the day before the month when they do not. */
const DAY_FIRST_OTHERWISE = ["se", "za", "lt", "hu", "lk"];
/** How far after `now` a date without a year may lie, by its label. */
const DAYS_AHEAD: Record<string, number> = { B: 1, E: 1, C: 270, none: 60 };
const RECENT_DAYS = 60;

/** The fullest forms come first, and each takes its tokens out of the text. */
export const absoluteForms = (): Form[] => [
  form(`K (?:-|(?<year>\\d+)) (?<month>\\d+) ${DATE}(?<range> [-~] \\d\\d?)?`, readNamed),
  form(`(?<year>\\d{3,4}) (?<mark>[-/.]) (?<month>\\d\\d?) \\k<mark> ${DATE}`, readNamed),
  form(
    `(?<!\\d \\. (?=\\d+ \\. \\d+ \\. \\d\\d ))(?<first>\\d\\d?) (?<mark>[-/.]) (?<second>\\d\\d?) \\k<mark> (?<last>\\d{4}|\\d\\d?(?! \\. \\d+ $))`,
    readNumeric,
  ),
  form("(?<=^ )(?<first>\\d\\d?) (?<second>\\d\\d?) (?<last>\\d{4})(?= $)", readNumeric),
  form(`${DATE}${GAP}${MONTH}${GAP}${YEAR}`, readNamed),
  form(`${MONTH}${GAP}${DATE}${UNTIL}${GAP}${YEAR}`, readNamed),
  form(`${YEAR}${GAP}${MONTH}${GAP}${DATE}${UNTIL}`, readNamed),
  form(`${YEAR}${GAP}${DATE}${GAP}${MONTH}`, readNamed),
  form(`${DATE}(?: [-/.])? ${MONTH}(?: [/.,]|(?<=- M.) -)? ${SHORT_YEAR}(?! M)`, readNamed),
  form(`${MONTH}(?: [-/])? ${DATE}(?: [/,]|(?<=- \\d+) -)? ${SHORT_YEAR}`, readNamed),
  // "May" before another word may be the verb.
  form(`${DATE}(?: [-/.])? ${MONTH}(?<verb>(?<=Me)(?= \\?) \\?)?`, (parts, setting) =>
    parts.verb && !setting.plain ? undefined : readNamed(parts, setting),
  ),
  form("(?<=^ (?:[BEC~] )?)(?<month>\\d\\d) [-.] (?<date>\\d\\d)(?= (?:[BECV].? )*$)", (parts, setting) =>
    ["cn", "jp", "kr", "tw"].includes(setting.market?.country ?? "") ? readNamed(parts, setting) : undefined,
  ),
  form(`${MONTH}(?: [-/])? ${DATE}${UNTIL}(?! U)`, readNamed),
  form("(?<![\\d/.] )(?<first>\\d\\d?) (?:/|\\.(?= \\d+ \\.)) (?<second>\\d\\d?)(?! [/.] \\d| U)", (parts, setting) =>
    setting.plain ? readPair(parts, setting) : undefined,
  ),
];

function readNamed(parts: Record<string, string | undefined>, setting: Setting): Finding | undefined {
  const { year, month = "", date, range } = parts;
  if (range) return { reason: "several_dates" };
  // "out" and "set" are months in Portuguese, and words in English.
  const atHome = setting.language === "en" || setting.language === setting.market?.language;
  if (month[0] === "M" && year?.length !== 4 && !setting.plain && !atHome) return undefined;
  return resolve(year, month[0] === "M" ? placeOf(month) + 1 : Number(month), Number(date), setting);
}

/** Around 2026, `03/26` may be a month and a year, unless it is called posted and has just gone by. */
function readPair(parts: Record<string, string | undefined>, setting: Setting): Finding | undefined {
  const finding = readNumeric(parts, setting);
  if (!finding || !("day" in finding) || setting.nowMs === undefined) return finding;
  const today = dayAt(setting.nowMs, setting.timeZone);
  const mayBeYear = Number(parts.first) <= 12 && Math.abs(Number(parts.second) - (yearOf(today) % 100)) <= 1;
  const isRecent = (setting.label === "B" || setting.label === "E") && today - finding.day <= RECENT_DAYS;
  return mayBeYear && !isRecent ? { reason: "ambiguous_date" } : finding;
}

function readNumeric(parts: Record<string, string | undefined>, setting: Setting): Finding | undefined {
  const { first = "", second, last, mark } = parts;
  const { dateOrder, country = "" } = setting.market ?? {};
  const dayFirst = DAY_FIRST_OTHERWISE.includes(country);
  if (last?.length === 1 && (dateOrder !== "ymd" || first.length < 2)) return undefined;
  const readings = new Map<string, Finding>();
  if (last?.length !== 1) {
    readings.set("dmy", resolve(last, Number(second), Number(first), setting));
    readings.set("mdy", resolve(last, Number(first), Number(second), setting));
  }
  if (last && last.length <= 2 && first.length === 2 && (dateOrder ?? "ymd") === "ymd") {
    readings.set("ymd", resolve(first, Number(second), Number(last), setting));
  }
  let order = dateOrder;
  if (order === "ymd" && !readings.has("ymd")) {
    if (dayFirst || (last && mark === ".")) order = "dmy";
    else if (!last && country !== "ca") order = "mdy";
  }
  const usual = readings.get(order ?? "");
  // Without a year, two numbers in the wrong order are more likely "24/7" than a date.
  if (usual && ("day" in usual || !last)) return usual;
  const possible = [...readings.values()].filter((reading) => "day" in reading);
  if (new Set(possible.map(({ day }) => day)).size > 1) return { reason: "ambiguous_date" };
  return possible[0] ?? usual ?? [...readings.values()][0];
}

function resolve(year: string | undefined, month: number, date: number, setting: Setting): Finding {
  if (year) {
    const day = dayOf(fullYear(year, setting), month, date);
    return day === undefined ? { reason: "impossible_date" } : { day };
  }
  if (setting.nowMs === undefined) return { reason: "needs_now" };
  const latest = dayAt(setting.nowMs, setting.timeZone) + (DAYS_AHEAD[setting.label ?? "none"] ?? 0);
  const day = [0, 1]
    .map((back) => dayOf(yearOf(latest) - back, month, date))
    .find((each) => each !== undefined && each <= latest && each >= latest - 366);
  return day === undefined ? { reason: "impossible_date" } : { day, flag: "year_assumed" };
}

function fullYear(written: string, { market, language, nowMs }: Setting): number {
  const year = Number(written);
  // Thailand counts from 543 BC, and Taiwan from 1912.
  const thai = market?.country === "th" || language === "th";
  if (thai && year > 2400) return year - 543;
  if (written.length === 3 && market?.country === "tw") return year + 1911;
  if (written.length !== 2) return year;
  if (thai && year >= 50) return year + 1957;
  const latest = nowMs === undefined ? 2068 : new Date(nowMs).getUTCFullYear() + 20;
  return latest - ((latest - year) % 100);
}
