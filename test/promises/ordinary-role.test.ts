import { PassThrough } from "node:stream";
import { expect, test } from "vitest";
import { createRole, emptyDatabase } from "../support/database.js";
import { shopConfig, startShop } from "../support/shop.js";
import { testWarehouse } from "../support/warehouse.js";

test("a role that may only create in one schema runs, replays, exports, prunes and verifies", async () => {
  const shop = await startShop();
  const url = await createRole(await emptyDatabase(), ["create on schema public"]);
  const { extractors, sources } = shopConfig({ urls: shop.urls(3) });
  const retitled = { kind: "price", fields: { title: ".price", price: ".price" } } as const;
  const config = { extractors: { ...extractors, "product-v2": retitled }, sources, retention: { rawDays: 90 } };
  const { warehouse, rows } = await testWarehouse(config, url);
  expect(await rows("select rolsuper from pg_roles where rolname = current_user")).toEqual([{ rolsuper: false }]);

  await warehouse.run({ window: "2020-01-15" });
  await warehouse.run();
  const replayed = await warehouse.replay({ extractor: "product-v2", force: true });
  expect(replayed.sources).toMatchObject([{ status: "applied" }]);
  await warehouse.undoReplay();
  expect(await warehouse.export({ out: new PassThrough().resume() })).toMatchObject({ rows: 6 });
  expect((await warehouse.prune()).partitions).toMatchObject([{ month: "2020-01", rows: 3, kept: null }]);
  expect(await warehouse.verify()).toMatchObject({ ok: true, bodies: 3 });
});
