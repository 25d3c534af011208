import { absoluteForms } from "./absolute-forms.js";
import { DAY_MS, dayAt } from "./calendar.js";
import type { Finding, Form, Setting } from "./finding.js";
import { prepareText } from "./prepare-text.js";
import { readAlone, relativeForms } from "./relative-forms.js";
import { type Shape, shapesOf } from "./shapes-of.js";

type Context = Pick<Setting, "market" | "nowMs" | "timeZone">;

interface Labelled {
  finding: Finding;
  label: string | undefined;
}

interface Reading {
  language: string;
  finding: Finding;
  /** How many words of the language the reading accounts for. */
  weight: number;
}

/** What is left of a second date beside one that was read (`!`): "3 - 5 May", "5 May - 7". */
const RANGE = / \d\d? (?:\. )?[-~RJ] !|! +[~R] \d\d? /;

/** What must not be left unread beside a date that rests on an assumption: it may be the missing part. */
const DOUBTS: Record<string, RegExp> = {
  year_assumed: /Z| (?:19|20|25)\d\d |! (?:[-/,] )?\d+ (?!\. \d|U)|\d !/,
  past_assumed: /[\dM]/,
};

let forms: Form[] | undefined;

/** The language that explains most of the text wins. The market's, then English, breaks a tie. */
export function readText(raw: string, context: Context): Finding {
  const { text, hasTime, utcMinutes } = prepareText(raw);
  const readings = shapesOf(text).flatMap((shape) => readShape(shape, hasTime, context) ?? []);
  const most = Math.max(...readings.map(({ weight }) => weight));
  const best = readings.filter(({ weight }) => weight === most);
  const native = [context.market?.language, "en"].flatMap((each) => best.filter(({ language }) => language === each));
  const finding = (native[0] ?? best[0])?.finding ?? { reason: "not_a_date" };
  if (!("day" in finding)) return finding;
  if (!native[0] && best.some((other) => !sameDay(other.finding, finding))) {
    return { reason: "ambiguous_date" };
  }
  if (utcMinutes === undefined || context.timeZone === undefined || finding.relative) return finding;
  return { ...finding, day: dayAt(finding.day * DAY_MS + utcMinutes * 60_000, context.timeZone) };
}

function readShape({ language, text }: Shape, hasTime: boolean, context: Context): Reading | undefined {
  forms ??= [...absoluteForms(), ...relativeForms()];
  const labels = text.match(/[BEC]/g) ?? [];
  const setting = { ...context, language, label: labels[0], plain: labels.length > 0 || !/[?%$€£]/.test(text) };
  const found: Labelled[] = [];
  let weight = labels.length / 10;
  let rest = text;
  for (const { pattern, read } of forms) {
    rest = rest.replace(pattern, (match: string, ...more) => {
      const label = labelAt(text, more.at(-3), match.length);
      const finding = read(more.at(-1), { ...setting, label });
      if (!finding) return match;
      found.push({ finding, label });
      weight += match.match(/[A-Z]/g)?.length ?? 0;
      return "!".repeat(match.length);
    });
  }
  const finding = found.length > 0 ? settle(found, rest) : readAlone(text, hasTime, setting);
  return finding && { language, finding, weight };
}

/** The label just before a part, or the one that ends the text after it, as in East Asian languages. */
function labelAt(text: string, start: number, length: number): string | undefined {
  return (/([BEC])[^\dD]*$/.exec(text.slice(0, start)) ?? /^ ([BEC]) $/.exec(text.slice(start + length)))?.[1];
}

function settle(found: Labelled[], rest: string): Finding {
  const exact = found.find(({ finding }) => "day" in finding && !finding.relative);
  const dates = found
    // In "5 March 2026 (2 weeks ago)" the rough age only repeats the date.
    .filter(({ finding, label }) => !(exact && label === exact.label && isRough(finding)))
    // Beside a date, a bare "3 days" is the length of something.
    .filter(({ finding }) => found.length === 1 || flagOf(finding) !== "past_assumed");
  const first = dates[0]?.finding;
  if (!first || RANGE.test(rest)) return { reason: "several_dates" };
  if (dates.every(({ finding }) => finding === first || sameDay(finding, first))) {
    return DOUBTS[flagOf(first) ?? ""]?.test(rest) ? { reason: "ambiguous_date" } : first;
  }
  const [posted, rival] = dates.filter(({ label }) => label === "B");
  if (!posted || rival) return { reason: "several_dates" };
  return "day" in posted.finding ? { ...posted.finding, flag: posted.finding.flag ?? "other_dates" } : posted.finding;
}

const flagOf = (finding: Finding): string | undefined => ("day" in finding ? finding.flag : undefined);
const sameDay = (a: Finding, b: Finding): boolean => "day" in a && "day" in b && a.day === b.day;
const isRough = (finding: Finding): boolean =>
  "day" in finding ? finding.flag === "approximate" : ["inexact_date", "needs_now"].includes(finding.reason);
