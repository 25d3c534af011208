import { expect, test } from "vitest";
import { parseNumber } from "../../src/parse/number.js";

test.each([
  ["4.5 out of 5 stars", "us", "4.5"],
  ["4,5 von 5 Sternen", "de", "4.5"],
  ["5つ星のうち4.3", "jp", "4.3"],
  ["1,234 reviews", "us", "1234"],
  ["1.234 Bewertungen", "de", "1234"],
  ["1.2K sold", "us", "1200"],
  ["−12,5 °C", "de", "-12.5"],
  ["85 m2", "de", "85"],
  ["(17)", "us", "17"],
])("%s in %s is %s", (raw, market, value) => {
  expect(parseNumber(raw, { market })).toEqual({ status: "ok", value, raw });
});

test.each(["10-20", "3 x 4", "1/2", "1½", "24 95", "1.2.3"])("%s is no one number", (raw) => {
  expect(parseNumber(raw)).toEqual({ status: "unparseable", reason: "ambiguous_number", raw });
});

test("machine notation has a decimal point in every market", () => {
  expect(parseNumber("1.234", { market: "de", notation: "machine" }).value).toBe("1.234");
  expect(parseNumber("-2.5e-3", { notation: "machine" }).value).toBe("-0.0025");
});

test("no text is missing, and words alone are unparseable", () => {
  expect([null, " ", "many"].map((raw) => parseNumber(raw).status)).toEqual(["missing", "missing", "unparseable"]);
});
