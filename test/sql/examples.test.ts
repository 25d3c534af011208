import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { startBoard } from "../support/board.js";
import { testWarehouse } from "../support/warehouse.js";

const example = (name: string) => readFileSync(new URL(`../../sql/examples/${name}.sql`, import.meta.url), "utf8");
const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000);

/** Each page is [shop, ref, market, when, price, availability]. */
async function withPrices(pages: [string, string | null, string, Date, string, string?][]) {
  const source = { extractor: "product-v1", markets: ["us", "de", "at"] };
  const { warehouse, rows } = await testWarehouse({
    extractors: { "product-v1": { kind: "price", fields: { price: ".price", availability: ".stock" } } },
    sources: { alpha: source, beta: source, gamma: source },
  });
  for (const [shop, ref, market, fetchedAt, price, stock = ""] of pages) {
    const body = `<p class="price">${price}</p><p class="stock">${stock}</p>`;
    const url = `https://${shop}.example/${ref}`;
    await warehouse.land(shop, [{ url, market, fetchedAt, body, context: ref ? { ref } : {} }]);
  }
  await warehouse.type();
  return rows;
}

test("price moves are counted on their UTC day, across a night without a price, and not across currencies", async () => {
  const march = (day: number) => new Date(`2026-03-0${day}T23:30Z`);
  const rows = await withPrices([
    ["alpha", "A", "us", march(1), "$100"],
    ["alpha", "A", "us", march(2), "$80"],
    ["alpha", "A", "us", march(3), "$80.00"],
    ["alpha", "B", "us", march(1), "$10"],
    ["alpha", "B", "us", march(2), "$11"],
    ["alpha", "C", "us", march(1), "$50"],
    ["alpha", "C", "us", march(2), "Sold out"],
    ["alpha", "C", "us", march(3), "$75"],
    ["beta", "A", "de", march(1), "100,00 €"],
    ["beta", "A", "de", march(2), "95,00 CHF"],
  ]);
  expect(await rows(`set timezone = 'America/Los_Angeles'; ${example("price-moves-per-day")}`)).toEqual([
    { day: "2026-03-03", source: "alpha", market: "us", rises: 1, cuts: 0, median_percent: "50.0" },
    { day: "2026-03-02", source: "alpha", market: "us", rises: 1, cuts: 1, median_percent: "-5.0" },
  ]);
});

test("the cheapest competitor is found per market and currency, among fresh offers that can be bought", async () => {
  const today = daysAgo(0);
  const rows = await withPrices([
    ["alpha", "A", "de", today, "1.299,00 €"],
    ["beta", "A", "de", today, "999,00 €"],
    ["gamma", "A", "de", today, "900,00 CHF"],
    ["alpha", "A", "at", today, "950,00 €"],
    ["beta", "A", "at", today, "950,00 €"],
    ["alpha", "B", "us", today, "$30"],
    ["beta", "B", "us", daysAgo(1), "$10"],
    ["beta", "B", "us", today, "Sold out"],
    ["gamma", "B", "us", daysAgo(3), "$5"],
    ["alpha", "C", "us", today, "$9", "Out of stock"],
    ["beta", "C", "us", today, "$12", "In stock"],
    ["alpha", null, "us", today, "$1"],
  ]);
  const found = await rows(example("cheapest-competitor"));
  expect(
    found.map((row) => [row.ref, row.market, row.currency, Number(row.price_amount), row.source, row.offers]),
  ).toEqual([
    ["A", "at", "EUR", 950, "alpha", 2],
    ["A", "at", "EUR", 950, "beta", 2],
    ["A", "de", "CHF", 900, "gamma", 1],
    ["A", "de", "EUR", 999, "beta", 2],
    ["B", "us", "USD", 30, "alpha", 1],
    ["C", "us", "USD", 12, "beta", 1],
  ]);
});

test("time to close leaves out postings that were there at the first run, and counts a return anew", async () => {
  const board = await startBoard(0);
  const { warehouse, rows } = await testWarehouse(board.config());
  const nights: [number, string[]][] = [
    [20, ["early"]],
    [18, ["early", "short", "long", "returns"]],
    [16, ["long", "returns"]],
    [12, ["long", "open"]],
    [4, ["open", "returns"]],
  ];
  for (const [days, ids] of nights) {
    board.state.ids = [1, 2, 3, ...ids];
    await warehouse.run({ now: daysAgo(days) });
  }
  // short: 0 to 2 days; returns: 2 to 6; long: 6 to 14.
  expect(await rows(example("time-to-close"))).toEqual([
    { source: "jobs", market: "us", closed: 3, still_open: 2, median_days_at_least: "2.0", median_days_at_most: "6.0" },
  ]);
});
