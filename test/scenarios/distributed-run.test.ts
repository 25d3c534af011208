import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { type ConfigInput, openWarehouse } from "../../src/index.js";
import { createRole, emptyDatabase } from "../support/database.js";
import { startDatabaseLink } from "../support/database-link.js";
import { KEY, KEY_ENV, shopUrls, startProvider } from "../support/provider.js";
import { productPage, shopConfig, startShop } from "../support/shop.js";
import { testWarehouse } from "../support/warehouse.js";
import { COUNTERS, logOf, startWorker } from "../support/workers.js";

const window = "2026-03-01";
const slowShop = (latencyMs: number) =>
  startShop((request, response) => {
    if (request.url === "/robots.txt") return false;
    if (request.url === "/p/7") return Boolean(response.writeHead(500).end("oops"));
    return Boolean(setTimeout(() => response.end(productPage(request.url?.slice(3) ?? "")), latencyMs));
  });

test("workers give the report of a plain run, within the source's concurrency", async () => {
  const shop = await slowShop(10);
  const config = shopConfig({ urls: [...shop.urls(40), `${shop.url}/p/3`], concurrency: 3 });
  const { warehouse, url, rows } = await testWarehouse(config);
  const workers = await Promise.all([startWorker(config, url), startWorker(config, url)]);
  const report = await warehouse.run({ window, distribute: true });
  expect(shop.peakConcurrency()).toBeLessThanOrEqual(3);
  expect(shop.pageRequests()).toHaveLength(41);
  for (const worker of workers) expect((await worker.stop()).chunks).toBeGreaterThan(0);
  expect(await rows("select from _queue_public.job union all select from _assignment")).toEqual([]);

  const plain = await testWarehouse(config);
  expect(report).toEqual(await plain.warehouse.run({ window }));
  expect(await rows(COUNTERS)).toEqual(await plain.rows(COUNTERS));
});

test("a host's rate limit holds across workers, for pages from a sitemap", async () => {
  const times: number[] = [];
  const shop = await startShop((request, response) => {
    if (request.url?.startsWith("/p/")) times.push(performance.now());
    if (request.url !== "/sitemap.xml") return false;
    const entries = shop.urls(20).map((each) => `<url><loc>${each}</loc></url>`);
    return Boolean(response.end(`<urlset>${entries.join("")}</urlset>`));
  });
  const config = shopConfig({ urls: { sitemap: `${shop.url}/sitemap.xml` }, rateLimitMs: 60 });
  const { warehouse, url } = await testWarehouse(config);
  await Promise.all([startWorker(config, url, 2), startWorker(config, url, 2)]);
  expect((await warehouse.run({ distribute: true })).sources[0]).toMatchObject({ landed: 20, errors: 0 });
  expect(times[19] - times[0]).toBeGreaterThan(17 * 60);
});

test.each([
  ["a 509", { credits: 12 }, {}],
  ["the budget", {}, { maxCredits: 12 }],
])("%s stops every worker, as it stops a plain run", async (_, account, settings) => {
  const provider = await startProvider({ ...account, cap: 3, latencyMs: 5 });
  const config = provider.config({ urls: shopUrls(200) }, { concurrency: 3, ...settings });
  const { warehouse, url, rows } = await testWarehouse(config, undefined, KEY_ENV);
  const running = warehouse.run({ window, distribute: true });
  const jobs = () => rows("select data::text from _queue_public.job").catch(() => []);
  await expect.poll(jobs, { timeout: 20_000 }).toHaveLength(8);
  expect(JSON.stringify([await jobs(), await rows("select * from _assignment")])).not.toContain(KEY);
  await Promise.all([startWorker(config, url, 4, KEY_ENV), startWorker(config, url, 4, KEY_ENV)]);

  const [run] = (await running).sources;
  expect(run).toMatchObject({ status: "failed", landed: 12, typed: 12, credits: 12, errors: 0 });
  expect(provider.account).toMatchObject({ billed: 12, throttled: 0 });
  expect(provider.calls.length).toBeLessThanOrEqual(15);
  expect(await jobs()).toEqual([]);
  provider.account.billed = 0;
  const plain = await testWarehouse(config, undefined, KEY_ENV);
  expect(run.failure).toEqual((await plain.warehouse.run({ window })).sources[0].failure);
});

test("a worker with other rules refuses, and the run fails only if all do", async () => {
  const shop = await startShop();
  const config = { ...shopConfig({ urls: shop.urls(12) }), workerLeaseMs: 1000 };
  const stale = { ...config, extractors: { "product-v1": { kind: "price", fields: { price: "b" } } } } as const;
  const { warehouse, url, events } = await testWarehouse(config);
  const refuser = await startWorker(stale, url);
  const [refused] = (await warehouse.run({ window, distribute: true })).sources;
  expect(refused.failure).toMatchObject({ code: "workers_refuse", message: expect.stringContaining("product-v1") });
  expect(refuser.log()).toContain("refuses the work: it differs from the coordinator in extractors.product-v1.");
  expect(logOf(events)).toContain("refuses the work");
  expect(shop.pageRequests()).toEqual([]);

  await startWorker(config, url);
  expect((await warehouse.run({ window, distribute: true })).sources[0]).toMatchObject({ landed: 12, ok: 12 });
  expect((await refuser.stop()).chunks).toBe(0);
});

test("on a caller's pool of one and an odd schema, it says that no worker is there, and can be stopped", async () => {
  const shop = await startShop();
  const pool = new pg.Pool({ connectionString: `${await emptyDatabase()}`, max: 1 });
  const events: object[] = [];
  const config = { ...shopConfig({ urls: shop.urls(3) }), schema: "Our Prices" };
  const warehouse = await openWarehouse({ config, pool, onEvent: (event) => events.push(event) });
  onTestFinished(() => warehouse.close().then(() => pool.end()));
  const controller = new AbortController();
  const running = warehouse.run({ distribute: true, signal: controller.signal });
  await expect.poll(() => logOf(events), { timeout: 20_000 }).toContain("No worker is there");
  controller.abort();
  expect((await running).sources[0]).toMatchObject({ status: "interrupted", landed: 0 });

  const stop = new AbortController();
  const working = warehouse.work({ signal: stop.signal });
  expect((await warehouse.run({ distribute: true })).sources[0]).toMatchObject({ runId: 1, ok: 3 });
  stop.abort();
  await working;
});

test("a role that may not create the queue's schema is told the GRANT", async () => {
  const url = await createRole(await emptyDatabase(), ["create on schema public"]);
  const { warehouse } = await testWarehouse(shopConfig({ urls: [] }), url);
  await expect(warehouse.run({ distribute: true })).rejects.toThrow(/GRANT CREATE ON DATABASE "test_\w+" TO "role_/);
});

test("workers and the coordinator outlast a database that goes away", async () => {
  const shop = await slowShop(30);
  const config = { ...shopConfig({ urls: shop.urls(60) }), workerLeaseMs: 1000 };
  const { url, rows } = await testWarehouse(config);
  const link = await startDatabaseLink(url);
  const { warehouse } = await testWarehouse(config, link.url);
  const worker = await startWorker(config, link.url);
  const running = warehouse.run({ window, distribute: true });
  await expect.poll(() => shop.pageRequests().length, { timeout: 20_000, interval: 5 }).toBeGreaterThan(15);
  link.goDown();
  await expect.poll(worker.log, { timeout: 20_000 }).toContain("Waiting for the database");
  link.comeBack();
  expect((await running).sources[0]).toMatchObject({ status: "completed", seen: 60, landed: 59, errors: 1, ok: 59 });
  expect(shop.pageRequests().filter((path) => path !== "/p/7")).toHaveLength(59);
  expect(await rows("select from _assignment")).toEqual([]);
});

test("a failure that a worker had to spool, and so fetched again, is counted once", async () => {
  let onFirst = () => {};
  const shop = await startShop((request, response) => {
    if (request.url !== "/p/1") return false;
    onFirst();
    onFirst = () => {};
    return Boolean(response.writeHead(403).end("no"));
  });
  const config = { ...shopConfig({ urls: shop.urls(1) }), workerLeaseMs: 1000 };
  const { warehouse, url } = await testWarehouse(config);
  const link = await startDatabaseLink(url);
  onFirst = link.goDown;
  const worker = await startWorker({ ...config, databaseWaitMs: 300 }, link.url);
  const running = warehouse.run({ window, distribute: true });
  await expect.poll(worker.hasSpooled, { timeout: 20_000 }).toBe(true);
  link.comeBack();
  expect((await running).sources[0]).toMatchObject({ failure: null, status: "completed", seen: 1, errors: 1 });
  expect(worker.hasSpooled()).toBe(false);
});

test("a board is fetched one page at a time, and a posting that brings its body stays with the coordinator", async () => {
  const shop = await slowShop(5);
  const strategy = {
    async *scrape() {
      for (const url of shop.urls(6)) yield { url };
      yield { url: `${shop.url}/own`, body: "<h1>Welder</h1>" };
    },
  };
  const config = {
    extractors: { "posting-v1": { kind: "job", fields: { title: "h1" } } },
    sources: { jobs: { extractor: "posting-v1", markets: ["us"], rateLimitMs: 0, strategy } },
  } satisfies ConfigInput;
  const { warehouse, url } = await testWarehouse(config);
  await Promise.all([startWorker(config, url), startWorker(config, url)]);
  const [run] = (await warehouse.run({ distribute: true })).sources;
  expect(run).toMatchObject({ landed: 7, ok: 7, new: 7, passes: [{ outcome: "complete" }] });
  expect(shop.pageRequests()).toHaveLength(6);
  expect(shop.peakConcurrency()).toBe(1);
});
