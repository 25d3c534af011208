import { join } from "node:path";
import { compareDecimals } from "../../src/parse/decimal.js";
import { parseSalary } from "../../src/parse/salary/parse-salary.js";
import { readJsonLines, type Score } from "./score.js";

/** An absent key is not labelled, and null is labelled as absent. */
interface Line {
  group: string;
  raw: string;
  min?: string | null;
  max?: string | null;
  currency?: string | null;
  period?: string | null;
  debatable?: string;
}

const MARKETS: Record<string, string> = { au_job_ads: "au", jp_patterns: "jp" };
const KEYS = ["min", "max", "currency", "period"] as const;

/** A line that is not debatable is right if every labelled part is. */
export function measureSalaries(dataFolder: string): Score[] {
  const lines = readJsonLines<Line>(join(dataFolder, "salaries.jsonl")).filter((line) => !line.debatable);
  const misses: string[] = [];
  const wrong: string[] = [];
  for (const line of lines) {
    const salary = parseSalary(line.raw, { market: MARKETS[line.group] });
    const isOk = salary.status === "ok";
    const isRight = KEYS.every((key) => {
      const [label, value] = [line[key], isOk ? salary[key] : null];
      const isAmount = key === "min" || key === "max";
      return isAmount && label && value ? compareDecimals(label, value) === 0 : label === undefined || label === value;
    });
    if (isRight) continue;
    const got = isOk ? KEYS.map((key) => salary[key]).join("|") : salary.reason;
    const miss = `${JSON.stringify(line.raw)}: ${got}, labelled ${KEYS.map((key) => line[key]).join("|")}`;
    misses.push(miss);
    if (isOk) wrong.push(miss);
  }
  return [
    { set: "salaries", measure: "right", value: 1 - misses.length / lines.length, target: 0.9, misses },
    {
      set: "salaries",
      measure: "wrong but ok",
      value: wrong.length / lines.length,
      target: 0.02,
      atMost: true,
      misses: wrong,
    },
  ];
}
