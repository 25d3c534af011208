import fc from "fast-check";
import { expect, test } from "vitest";
import { parseSalary } from "../../../src/parse/salary/parse-salary.js";

const SETTINGS = { seed: 7, numRuns: 500 };
const PIECES = [
  ..."0159$€万千만億k.,-~+/%( ",
  "000",
  " to ",
  "bonus",
  " a year",
  "月給",
  "13薪",
  "up to ",
  "二十",
  "\0",
];
const pieces = fc.array(fc.constantFrom(...PIECES), { maxLength: 25 }).map((parts) => parts.join(""));
const markets = fc.constantFrom(undefined, "us", "de", "jp", "kr", "in", "kw");

test("any text gives ordered decimals or a reason", () => {
  const property = fc.property(fc.oneof(pieces, fc.string({ unit: "binary" })), markets, (raw, market) => {
    const salary = parseSalary(raw, { market });
    expect(salary.raw).toBe(raw);
    if (salary.status !== "ok") return void expect(salary.reason).toBeTypeOf("string");
    expect(`${salary.min ?? salary.max} ${salary.max ?? salary.min}`).toMatch(/^\d+(\.\d+)? \d+(\.\d+)?$/);
    expect(Number(salary.min ?? 0)).toBeLessThanOrEqual(Number(salary.max ?? Infinity));
  });
  fc.assert(property, { ...SETTINGS, numRuns: 2000 });
});

test("a megabyte is refused before any word is weighed", () => {
  for (const piece of ["1", "1,", "$1 - ", "万", "&#1", "a "]) {
    expect(parseSalary(piece.repeat(2 ** 20 / piece.length))).toMatchObject({ reason: "too_long" });
  }
});

test("a range formatted for a market reads back exactly", () => {
  const locales = fc.constantFrom(
    "en-US USD",
    "de-DE EUR",
    "fr-FR EUR",
    "pt-BR BRL",
    "en-IN INR",
    "ja-JP JPY",
    "ko-KR KRW",
  );
  const property = fc.property(locales, fc.integer({ min: 1000, max: 9e7 }), fc.nat(999), (line, min, gap) => {
    const [market, currency] = line.split(" ");
    const { format } = new Intl.NumberFormat(market, { style: "currency", currency, maximumFractionDigits: 0 });
    const salary = parseSalary(`${format(min)} – ${format(min + gap)}`, { market });
    expect(salary).toMatchObject({ min: String(min), max: String(min + gap), currency });
  });
  fc.assert(property, SETTINGS);
});
