import { join } from "node:path";
import { parseDate } from "../../src/parse/date/parse-date.js";
import { readJsonLines, type Score } from "./score.js";

interface Line {
  raw: string;
  market?: string;
  /** A wall-clock time with no zone. */
  now: string | null;
  expected: string;
  debatable?: string;
}

/** Compares the calendar date alone, on the lines that are not debatable. */
export function measureDates(dataFolder: string): Score[] {
  const lines = readJsonLines<Line>(join(dataFolder, "dates.jsonl")).filter((line) => !line.debatable);
  const misses: string[] = [];
  const wrong: string[] = [];
  for (const { raw, market, now, expected } of lines) {
    const parsed = parseDate(raw, { market, now: now ? new Date(`${now}Z`) : undefined });
    const got = parsed.status === "ok" ? parsed.date : parsed.reason;
    if (got === expected.slice(0, 10)) continue;
    const miss = `${JSON.stringify(raw)} (${market}): expected ${expected.slice(0, 10)}, got ${got}`;
    misses.push(miss);
    if (parsed.status === "ok") wrong.push(miss);
  }
  return [
    { set: "dates", measure: "right", value: 1 - misses.length / lines.length, target: 0.9, misses },
    {
      set: "dates",
      measure: "wrong but ok",
      value: wrong.length / lines.length,
      target: 0.02,
      atMost: true,
      misses: wrong,
    },
  ];
}
