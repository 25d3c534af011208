import fc from "fast-check";
import { expect, test } from "vitest";
import { exactJsonText, parseExactJson, plainJson } from "../../src/extract/json/exact-json.js";
import { repairJson } from "../../src/extract/json/repair-json.js";
import { parseDate, parsePrice, parseSalary } from "../../src/index.js";
import { cases, mutated } from "./mutations.js";

const market = fc.constantFrom("us", "de", "fr-ca", "ch", "in", "jp", "kr", "eg", "br", "th");
const AMOUNT = /^(0|[1-9]\d{0,30})(\.\d{1,30})?$/;

const PRICES = [
  "$1,299.00",
  "1.299,00 €",
  "was £20 now £15.50",
  "CHF 1'200.–",
  "₹1,23,456",
  "1万2000円",
  "from $5 - $9",
];
const SALARIES = ["$70-85k a year", "45.000 – 52.000 € brutto/Jahr", "월 250만원", "up to £12.50/hr", "₹6-8 LPA"];
const DATES = [
  "3 days ago",
  "13.03.2026",
  "March 7th, 2026",
  "2026-03-01T23:30:00-08:00",
  "2026年3月1日",
  "vor 2 Wochen",
];

function expectRange(low: string | null, high: string | null) {
  for (const amount of [low, high].filter((each) => each !== null)) expect(amount).toMatch(AMOUNT);
  if (low && high) expect(Number(low)).toBeLessThanOrEqual(Number(high));
}

test("a damaged price is an exact amount or has a reason", () => {
  const property = fc.property(mutated(PRICES), market, (text, market) => {
    const read = parsePrice(text, { market });
    if (read.status !== "ok") return void expect(read.reason).toMatch(/^[a-z_]+$/);
    expectRange(read.amount, read.maxAmount ?? null);
    expect(read.currency).toMatch(/^[A-Z]{3}$/);
  });
  fc.assert(property, cases(2000));
});

test("a damaged salary is an ordered range or has a reason", () => {
  const property = fc.property(mutated(SALARIES), market, (text, market) => {
    const read = parseSalary(text, { market });
    if (read.status !== "ok") return void expect(read.reason).toMatch(/^[a-z_]+$/);
    expect(read.min ?? read.max).not.toBeNull();
    expectRange(read.min, read.max);
  });
  fc.assert(property, cases(2000));
});

test("a damaged date is a day of the calendar or has a reason", () => {
  const property = fc.property(mutated(DATES), market, (text, market) => {
    const read = parseDate(text, { market, now: new Date("2026-03-20"), timeZone: "Asia/Seoul" });
    if (read.status !== "ok") return void expect(read.reason).toMatch(/^[a-z_]+$/);
    expect(read.date).toMatch(/^[12]\d{3}-/);
    expect(new Date(read.date).toISOString().slice(0, 10)).toBe(read.date);
  });
  fc.assert(property, cases(2000));
});

const JSON_TEXTS = [
  '{"a":[19.90,1e3,-0.50,9007199254740993],"b":{"c":"x\\"y\\\\","d":null,"e":false}}',
  '//<![CDATA[\n{"a":1.50,/* b */"c":[1,2,],};\n//]]>',
  "{&quot;a&quot;:2.0}{}",
];

test("exact JSON accepts what JSON.parse accepts, and repair changes no valid object", () => {
  const property = fc.property(mutated(JSON_TEXTS), (text) => {
    const repaired = repairJson(text);
    let wanted: unknown;
    try {
      wanted = JSON.parse(text);
    } catch {
      return void expect(parseExactJson(text)).toBeUndefined();
    }
    expect(plainJson(parseExactJson(text))).toEqual(wanted);
    expect(JSON.parse(exactJsonText(parseExactJson(text)))).toEqual(wanted);
    expect(plainJson(repaired)).toEqual(wanted);
  });
  fc.assert(property, cases(2000));
});
