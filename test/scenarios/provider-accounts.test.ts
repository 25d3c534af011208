import { expect, test } from "vitest";
import { KEY_ENV, shopUrls, startProvider } from "../support/provider.js";
import { testWarehouse } from "../support/warehouse.js";

const TYPES = ["shifter", "scrapingbee", "zyte", "scraperapi", "generic"] as const;
const window = "2026-03-01";

test.each(TYPES)("%s: out of credit stops the run without a dead letter, and the next goes on", async (type) => {
  const provider = await startProvider({ type, credits: 12 });
  const { warehouse, rows } = await testWarehouse(provider.config({ urls: shopUrls(30) }), undefined, KEY_ENV);
  expect((await warehouse.run({ window })).sources).toMatchObject([
    { status: "failed", landed: 12, typed: 12, errors: 0, credits: 12, failure: { code: "out_of_credit" } },
  ]);
  expect(provider.calls.length).toBeLessThanOrEqual(12 + 5);

  provider.account.credits = 100;
  expect((await warehouse.run({ window })).sources).toMatchObject([{ status: "completed" }]);
  expect(provider.account.billed).toBe(30);
  expect(await rows("select count(*), sum(price_amount) from price_observation")).toEqual([
    { count: 30, sum: "494.70" },
  ]);
  expect(await rows("select reason from dead_letter")).toEqual([]);
});
