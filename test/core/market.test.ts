import { expect, test } from "vitest";
import { COUNTRIES } from "../../src/core/cldr.generated.js";
import { acceptLanguage, factsOf, readMarket, suggestMarket } from "../../src/core/market.js";

test.each([
  ["DE", "de"],
  ["uk", "gb"],
  ["fr_CA", "fr-ca"],
  ["zh-Hant-TW", "zh-tw"],
  ["USA", "us"],
  [" South Korea ", "kr"],
  ["Turkey", "tr"],
  ["cote d'ivoire", "ci"],
])("%s is stored as %s", (text, market) => expect(readMarket(text)).toBe(market));

test.each(["", "en", "xx", "qq-de", "de-xx", "constructor"])("%j is no market", (text) => {
  expect(readMarket(text)).toBeUndefined();
});

test("every ISO country, and Kosovo, has a currency", () => {
  expect(Object.keys(COUNTRIES).filter((market) => /^[A-Z]{3}$/.test(factsOf(market).currency))).toHaveLength(250);
});

test("a market tells its country, language and order of dates", () => {
  expect([factsOf("fr-ca").country, factsOf("fr-ca").language, factsOf("br").language]).toEqual(["ca", "fr", "pt"]);
  expect(["us", "gb", "jp"].map((market) => factsOf(market).dateOrder)).toEqual(["mdy", "dmy", "ymd"]);
  expect(acceptLanguage("at")).toBe("de-AT,de;q=0.9");
});

test.each([
  ["germny", "de"],
  ["ja", "jp"],
  ["en", "us"],
  ["xx-ca", "ca"],
])("%s points to %s", (text, market) => {
  expect(suggestMarket(text)).toContain(`Did you mean "${market}"`);
});
