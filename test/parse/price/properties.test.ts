import fc from "fast-check";
import { expect, test } from "vitest";
import { COUNTRIES } from "../../../src/core/cldr.generated.js";
import { factsOf } from "../../../src/core/market.js";
import { parseNumber } from "../../../src/parse/number.js";
import { decimalsOf } from "../../../src/parse/price/currency-marks.js";
import { parsePrice } from "../../../src/parse/price/parse-price.js";

const seed = 20260301;

test("any amount that Intl formats for any market reads back exactly", () => {
  const misread = [];
  const amounts = fc.integer({ min: 1, max: 12 }).chain((digits) => fc.bigInt(0n, 10n ** BigInt(digits)));
  for (const market of [...Object.keys(COUNTRIES), "fr-ca", "fr-ch", "it-ch", "nl-be", "hi-in", "ar-ma", "es-us"]) {
    const { language, country, currency } = factsOf(market);
    const decimals = decimalsOf(currency);
    for (const currencyDisplay of ["symbol", "code"]) {
      const digits = { minimumFractionDigits: decimals, maximumFractionDigits: decimals };
      const format = new Intl.NumberFormat(`${language}-${country}`, {
        style: "currency",
        currency,
        currencyDisplay,
        ...digits,
      });
      for (const units of fc.sample(amounts, { seed, numRuns: 30 })) {
        const text = String(units).padStart(decimals + 1, "0");
        const amount = decimals ? `${text.slice(0, -decimals)}.${text.slice(-decimals)}` : text;
        const price = parsePrice(format.format(amount), { market });
        if (price.amount !== amount || price.currency !== currency) misread.push(`${market} ${JSON.stringify(price)}`);
      }
    }
  }
  expect(misread).toEqual([]);
});

test("any string gives a result, and any amount fits a numeric column", () => {
  const pieces = fc.constantFrom(..."0 1 25 999 . , ' - € $ kr 万 k % / x was now ( ) e &#99999; ,-".split(" "), " ");
  const strings = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: pieces, maxLength: 14 }));
  fc.assert(
    fc.property(
      strings,
      fc.constantFrom(undefined, "de", "jp"),
      fc.constantFrom("display", "machine"),
      (raw, market, notation) => {
        const price = parsePrice(raw, { market, notation });
        expect(price.amount ?? price.reason).toMatch(/^(?:\d{1,30}(?:\.\d{1,30})?|[a-z_]+)$/);
        const number = parseNumber(raw, { market, notation });
        expect(number.value ?? number.reason).toMatch(/^(?:-?\d{1,30}(?:\.\d{1,30})?|[a-z_]+)$/);
      },
    ),
    { seed, numRuns: 3000 },
  );
});

test.each(["9", "1,", "$1 ", " ", "&", "was "])("a megabyte of %j is refused", (piece) => {
  const raw = piece.repeat(2 ** 20 / piece.length);
  expect(parsePrice(raw).status).not.toBe("ok");
  expect(parseNumber(raw).status).not.toBe("ok");
  expect(parsePrice("5", { currencyHint: raw }).amount).toBe("5");
});
