import { readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { testProject } from "../support/command.js";
import { startDatabaseLink } from "../support/database-link.js";
import { shopConfig, startShop } from "../support/shop.js";
import { testWarehouse } from "../support/warehouse.js";

const RUNS = "select status, seen, landed, duplicate, skipped, typed from scrape_run";
const WHOLE_RUN = [{ status: "completed", seen: 12, landed: 12, duplicate: 0, skipped: 0, typed: 12 }];

/** `harm` is done to the link when the fifth of twelve pages is asked for. */
async function harmedShop(harm: (link: Awaited<ReturnType<typeof startDatabaseLink>>) => void) {
  const { url, rows } = await testWarehouse({});
  const link = await startDatabaseLink(url);
  const shop = await startShop((request) => request.url === "/p/5" && harm(link));
  return { shop, link, rows, config: shopConfig({ urls: shop.urls(12), concurrency: 2 }) };
}

test("responses are held while the database is briefly away, and none is fetched twice", async () => {
  const { shop, link, rows, config } = await harmedShop((link) => link.goDown());
  const { warehouse, events } = await testWarehouse(config, link.url);
  const running = warehouse.run();
  await expect.poll(() => JSON.stringify(events), { timeout: 30_000 }).toContain("The database is away");
  link.comeBack();
  expect((await running).sources).toMatchObject([{ status: "completed", ok: 12 }]);
  expect(shop.pageRequests()).toHaveLength(12);
  expect(await rows(RUNS)).toEqual(WHOLE_RUN);
});

test("a batch whose commit went unheard is counted once", async () => {
  const { link, rows, config } = await harmedShop((link) => link.loseCommitAfter("_counted_batch"));
  const { warehouse, events } = await testWarehouse(config, link.url);
  await warehouse.run();
  expect(JSON.stringify(events)).toContain("The database is away");
  expect(await rows(RUNS)).toEqual(WHOLE_RUN);
});

test("if the database stays away the responses are spooled, and the next run lands them first", async () => {
  const { shop, link, rows, config } = await harmedShop((link) => link.goDown());
  const project = testProject(
    { "scrapehouse.config.json": { ...config, databaseWaitMs: 100 } },
    { DATABASE_URL: link.url },
  );
  const spooled = () => readdirSync(join(project.folder, ".scrapehouse/spool/public"));
  expect(await project.run("run")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("the next run lands them first"),
  });
  expect(spooled()).not.toEqual([]);

  link.comeBack();
  expect(await project.run("run")).toMatchObject({ code: 0, stderr: expect.stringContaining("landed from the spool") });
  expect(shop.pageRequests()).toHaveLength(12);
  expect(await rows(RUNS)).toEqual(WHOLE_RUN);
  expect(spooled()).toEqual([]);
});

test("a connection that goes silent is given up, and the run goes on over a new one", async () => {
  const { shop, link, rows, config } = await harmedShop((link) => link.goSilent());
  const { warehouse } = await testWarehouse({ ...config, databaseWaitMs: 900 }, link.url);
  expect((await warehouse.run()).sources).toMatchObject([{ status: "completed", ok: 12 }]);
  expect(shop.pageRequests()).toHaveLength(12);
  expect(await rows(RUNS)).toEqual(WHOLE_RUN);
});

test("a query that is merely slow is left to finish", async () => {
  const { rows } = await testWarehouse({ databaseWaitMs: 300 });
  expect(await rows("select 1 as n from pg_sleep(1)")).toEqual([{ n: 1 }]);
});
