import fc from "fast-check";
import { expect, test } from "vitest";
import { COUNTRIES } from "../../../src/core/cldr.generated.js";
import { factsOf } from "../../../src/core/market.js";
import { NAMES } from "../../../src/parse/date/names.generated.js";
import { parseDate } from "../../../src/parse/date/parse-date.js";

const seed = 20260310;
const now = new Date("2026-03-10T12:00:00Z");
const dates = fc.date({ min: new Date("1970-01-01"), max: new Date("2045-12-31"), noInvalidDate: true });
const iso = (date) => date.toISOString().slice(0, 10);
const marketOf = (language) => `${language}-${new Intl.Locale(language).maximize().region}`;

test("any date in digits reads back in any market", () => {
  const markets = fc.constantFrom(...Object.keys(COUNTRIES));
  fc.assert(
    fc.property(dates, markets, fc.constantFrom("/", ".", "-", ". "), (date, market, mark) => {
      const [y, m, d] = iso(date).split("-");
      const raw = [...factsOf(market).dateOrder].map((part) => ({ y, m, d })[part]).join(mark);
      expect(parseDate(raw, { market, now })).toEqual({ status: "ok", date: iso(date), raw });
    }),
    { seed, numRuns: 3000 },
  );
});

test.each(Object.keys(NAMES))("any date that Intl writes out in %s reads back", (language) => {
  for (const dateStyle of ["full", "long", "medium"]) {
    const format = new Intl.DateTimeFormat(language, { dateStyle, timeZone: "UTC" });
    fc.assert(
      fc.property(dates, (date) => {
        const raw = format.format(date);
        expect(parseDate(raw, { market: marketOf(language), now })).toEqual({ status: "ok", date: iso(date), raw });
      }),
      { seed, numRuns: 40 },
    );
  }
});

test.each(Object.keys(NAMES))("any age that Intl writes out in %s reads back", (language) => {
  const format = new Intl.RelativeTimeFormat(language, { numeric: "always" });
  for (const [unit, minutes] of Object.entries({ minute: 1, hour: 60, day: 1440, week: 10_080 })) {
    for (const count of [-21, -13, -5, -2, -1, 1, 3]) {
      const raw = format.format(count, unit);
      const date = iso(new Date(now.getTime() + count * minutes * 60_000));
      expect(parseDate(raw, { market: marketOf(language), now })).toMatchObject({ date, raw });
    }
  }
});

test("no text throws, and an ok date exists", () => {
  const pieces = fc.constantFrom(
    ..."1|31|2026|99999999999| |.|/|-|+|:|May|ago|days|h|年|月|前|in|T|Z|令和|\ud800".split("|"),
  );
  const texts = fc.oneof(
    fc.string({ unit: "binary" }),
    fc.array(pieces, { maxLength: 14 }).map((each) => each.join("")),
  );
  fc.assert(
    fc.property(texts, (raw) => {
      const parsed = parseDate(raw, { market: "us", now, timeZone: "Asia/Seoul" });
      expect(parsed.raw).toBe(raw);
      if (parsed.status === "ok") expect(iso(new Date(parsed.date))).toBe(parsed.date);
    }),
    { seed, numRuns: 3000 },
  );
});

test.each(["1", "1 ", "1.", "a", "3 days ", "5月"])("a megabyte of %j is refused unread", (piece) => {
  expect(parseDate(piece.repeat(2 ** 20 / piece.length), { now }).reason).toBe("too_long");
});
