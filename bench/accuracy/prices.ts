import { join } from "node:path";
import { compareDecimals } from "../../src/parse/decimal.js";
import { parsePrice } from "../../src/parse/price/parse-price.js";
import { readJsonLines, type Score } from "./score.js";

interface Line {
  raw: string | null;
  currency_hint?: string | null;
  amount?: string | null;
  hard?: boolean;
  debatable?: string;
}

/** Amounts against their labels, with no market, on the lines that are neither hard nor debatable. */
export function measurePrices(dataFolder: string): Score[] {
  const lines = readJsonLines<Line>(join(dataFolder, "prices.jsonl")).filter(
    (line) => !line.hard && !line.debatable && line.amount !== undefined,
  );
  const misses: string[] = [];
  const wrong: string[] = [];
  for (const { raw, currency_hint: currencyHint, amount: label } of lines) {
    const price = parsePrice(raw, { currencyHint });
    const isOk = price.status === "ok";
    if (isOk ? label && compareDecimals(price.amount, label) === 0 : label === null) continue;
    const miss = `${JSON.stringify(raw)}: ${isOk ? price.amount : price.reason}, labelled ${label}`;
    misses.push(miss);
    if (isOk) wrong.push(miss);
  }
  return [
    { set: "prices", measure: "right", value: 1 - misses.length / lines.length, target: 0.98, misses },
    {
      set: "prices",
      measure: "wrong but ok",
      value: wrong.length / lines.length,
      target: 0.01,
      atMost: true,
      misses: wrong,
    },
  ];
}
