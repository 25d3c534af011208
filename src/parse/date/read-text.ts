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
  if (!native[0] && best.some((other) => !("day" in other.finding) || other.finding.day !== finding.day)) {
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
  if (RANGE.test(rest)) return { reason: "several_dates" };
  const exact = found.filter(({ finding }) => "day" in finding && !finding.relative);
  // In "5 March 2026 (2 weeks ago)" the rough age only repeats the date.
  const dates = found.filter(
    ({ finding, label }) => !(exact[0] && label === exact[0].label && isRough(finding)) && !isStray(finding),
  );
  function isStray(finding: Finding): boolean {
    return found.length > 1 && "day" in finding && finding.flag === "past_assumed";
  }
  const first = dates[0]?.finding;
  if (!first) return { reason: "several_dates" };
  if (
    dates.length === 1 ||
    dates.every(({ finding }) => "day" in finding && "day" in first && finding.day === first.day)
  ) {
    // A number left beside the date may be the year that we would otherwise assume.
    const unread =
      "day" in first &&
      first.flag === "year_assumed" &&
      / (?:19|20|25)\d\d |! (?:[-/,] )?\d+ (?!\. \d|U)|\d !/.test(rest);
    const amongNumbers = "day" in first && first.flag === "past_assumed" && /[\dM]/.test(rest);
    return unread || amongNumbers ? { reason: "ambiguous_date" } : first;
  }
  const [posted, rival] = dates.filter(({ label }) => label === "B");
  if (!posted || rival) return { reason: "several_dates" };
  return "day" in posted.finding ? { ...posted.finding, flag: posted.finding.flag ?? "other_dates" } : posted.finding;
}

const isRough = (finding: Finding): boolean =>
  "day" in finding
    ? finding.flag === "approximate"
    : finding.reason === "inexact_date" || finding.reason === "needs_now";
