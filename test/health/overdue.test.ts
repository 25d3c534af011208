import { expect, test } from "vitest";
import { shopConfig, startShop } from "../support/shop.js";
import { testWarehouse } from "../support/warehouse.js";

const HOUR_MS = 3_600_000;

test("only a good run within the age keeps a source from being overdue", async () => {
  let isBlocking = false;
  const shop = await startShop(
    ({ url }, response) => isBlocking && url !== "/robots.txt" && !!response.writeHead(403).end(),
  );
  const { warehouse, url, rows } = await testWarehouse(shopConfig({ urls: shop.urls(3) }));
  const isOverdue = async (now?: Date) => (await warehouse.status({ maxAgeMs: 26 * HOUR_MS, now })).sources[0].overdue;
  expect(await isOverdue(), "never started").toBe(true);

  const broken = await testWarehouse(shopConfig({ urls: { sitemap: `${shop.url}/no-sitemap.xml` } }), url);
  await broken.warehouse.run({ window: "2026-03-01" });
  expect(await rows("select status from scrape_run")).toEqual([{ status: "failed" }]);
  expect(await isOverdue(), "failed").toBe(true);

  await warehouse.run({ window: "2026-03-02", limit: 1 });
  expect(await isOverdue(), "limited").toBe(true);

  isBlocking = true;
  await warehouse.run({ window: "2026-03-03" });
  expect(await isOverdue(), "every page refused").toBe(true);

  isBlocking = false;
  await warehouse.run({ window: "2026-03-04" });
  await warehouse.run({ window: "2026-03-04", limit: 1 });
  expect(await isOverdue(), "good, then limited").toBe(false);
  expect(await isOverdue(new Date(Date.now() + 27 * HOUR_MS)), "too long ago").toBe(true);
});
