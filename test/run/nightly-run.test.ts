import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { testProject } from "../support/command.js";
import { productPage, shopConfig, startShop } from "../support/shop.js";
import { testWarehouse } from "../support/warehouse.js";

const window = "2026-03-01";
const sha256 = (text: string) => createHash("sha256").update(text).digest("hex");

test("a run lands each URL in each market, types it, and records itself", async () => {
  const shop = await startShop();
  const { warehouse, rows } = await testWarehouse(shopConfig({ markets: ["us", "ca"], urls: shop.urls(2) }));
  const { sources } = await warehouse.run({ window });
  expect(sources).toMatchObject([
    { status: "completed", seen: 4, landed: 4, typed: 4, ok: 4, errors: 0, failure: null },
  ]);
  expect(
    await rows(
      "select job_id, body_hash, extractor_version from scrape_raw where market = 'ca' order by source_url limit 1",
    ),
  ).toEqual([
    {
      job_id: sha256(`${shop.url}/p/1|ca|${window}`),
      body_hash: sha256(productPage(1)),
      extractor_version: "product-v1",
    },
  ]);
  expect(
    await rows("select price_amount || ' ' || currency as price from price_current order by source_url, market"),
  ).toEqual(["1.99 CAD", "1.99 USD", "2.99 CAD", "2.99 USD"].map((price) => ({ price })));
  expect(await rows("select status, window_label, seen, fetched, landed, typed from scrape_run")).toEqual([
    { status: "completed", window_label: window, seen: 4, fetched: 4, landed: 4, typed: 4 },
  ]);
});

test("a page that has landed in this window is not requested again, but is in the next", async () => {
  const shop = await startShop();
  const { warehouse, rows } = await testWarehouse(shopConfig({ urls: shop.urls(3) }));
  await warehouse.run({ window });
  expect((await warehouse.run({ window })).sources).toMatchObject([{ seen: 3, landed: 0, skipped: 3 }]);
  expect(shop.pageRequests()).toHaveLength(3);
  await warehouse.run({ window: "2026-03-02" });
  expect(await rows("select count(*) from price_observation")).toEqual([{ count: 6 }]);
});

test("a URL that is listed twice is requested once, however far apart", async () => {
  const shop = await startShop();
  const urls = shop.urls(520);
  const { warehouse } = await testWarehouse(
    shopConfig({ urls: [urls[0], ...urls, urls[0], urls[499]], concurrency: 8 }),
  );
  expect((await warehouse.run({ window })).sources).toMatchObject([{ seen: 523, landed: 520, skipped: 3 }]);
  expect(shop.pageRequests()).toHaveLength(520);
  expect(shop.peakConcurrency()).toBeLessThanOrEqual(8);
});

test("a failing page is a dead letter until it lands, and a 404 is an answer", async () => {
  let isDown = true;
  const shop = await startShop(
    (request, response) => isDown && request.url === "/p/2" && Boolean(response.writeHead(503).end("down")),
  );
  const { warehouse, rows } = await testWarehouse(shopConfig({ urls: [...shop.urls(2), `${shop.url}/gone`] }));
  expect((await warehouse.run({ window })).sources).toMatchObject([
    { status: "completed", seen: 3, landed: 2, errors: 1 },
  ]);
  expect(await rows("select source_url, reason, convert_from(body, 'utf8') as body from dead_letter")).toEqual([
    { source_url: `${shop.url}/p/2`, reason: "http_503", body: "down" },
  ]);
  expect(await rows("select parse_reason from price_observation where parse_status = 'missing'")).toEqual([
    { parse_reason: "gone" },
  ]);
  isDown = false;
  expect((await warehouse.run({ window })).sources).toMatchObject([{ landed: 1, skipped: 2, errors: 0 }]);
  expect(await rows("select * from dead_letter")).toEqual([]);
});

test("landing and typing are separate stages", async () => {
  const shop = await startShop();
  const { warehouse, rows } = await testWarehouse(shopConfig({ urls: shop.urls(2) }));
  await warehouse.run({ window, type: false });
  expect((await warehouse.status()).sources).toMatchObject([{ untyped: 2, ok: 0 }]);
  await shop.close();
  expect((await warehouse.type()).sources).toMatchObject([{ typed: 2, ok: 2 }]);
  expect(await rows("select typed from scrape_run")).toEqual([{ typed: 2 }]);
});

test("a limit counts requests, and a plan makes none", async () => {
  const shop = await startShop();
  const { warehouse, rows } = await testWarehouse(shopConfig({ urls: shop.urls(5) }));
  await warehouse.run({ window, limit: 2 });
  expect((await warehouse.planRun({ window })).sources).toMatchObject([{ window, due: 3, skipped: 2 }]);
  expect(shop.pageRequests()).toHaveLength(2);
  expect(await rows("select count(*) from scrape_run")).toEqual([{ count: 1 }]);
});

test("a URL file gives markets and refs, and its bad row is a dead letter", async () => {
  const shop = await startShop();
  const urls = testProject().write("urls.csv", `URL;Market;Ref\r\n${shop.url}/p/1;CA;lamp\r\nnonsense;us;x\r\n`);
  const { warehouse, rows } = await testWarehouse(shopConfig({ urls }));
  expect((await warehouse.run({ window })).sources).toMatchObject([{ seen: 2, landed: 1, errors: 1 }]);
  expect(await rows("select market, ref from price_current")).toEqual([{ market: "ca", ref: "lamp" }]);
  expect(await rows("select line, reason from dead_letter")).toEqual([{ line: 3, reason: "bad_url" }]);
});

test("a source that fails is recorded, and the others still run", async () => {
  const shop = await startShop();
  const config = shopConfig({ urls: shop.urls(1) });
  const broken = { ...config.sources.shop, urls: "/nowhere/urls.csv" };
  const { warehouse } = await testWarehouse({ ...config, parallelSources: 1, sources: { broken, ...config.sources } });
  expect((await warehouse.run({ window })).sources).toMatchObject([
    { status: "failed", failure: { isUsage: true } },
    { status: "completed", ok: 1 },
  ]);
  expect((await warehouse.status()).sources[0]).toMatchObject({
    state: "failed",
    lastRun: { error: expect.stringContaining("/nowhere/urls.csv") },
  });
});

test("a source that is running is left alone by a second run", async () => {
  let arrive = (_answer: () => void) => {};
  const arrived = new Promise<() => void>((resolve) => {
    arrive = resolve;
  });
  const shop = await startShop(
    (request, response) => request.url === "/p/1" && (arrive(() => response.end(productPage(1))) ?? true),
  );
  const { warehouse } = await testWarehouse(shopConfig({ urls: shop.urls(1) }));
  const first = warehouse.run({ window });
  const answer = await arrived;
  expect((await warehouse.run({ window })).sources).toMatchObject([{ status: "busy" }]);
  expect((await warehouse.status()).sources).toMatchObject([{ state: "running" }]);
  answer();
  expect((await first).sources).toMatchObject([{ status: "completed", landed: 1 }]);
});

async function interruptedRun(now: Date) {
  const stop = new AbortController();
  const shop = await startShop((request) => request.url === "/p/2" && stop.abort());
  const opened = await testWarehouse(shopConfig({ urls: shop.urls(4), concurrency: 1 }));
  expect((await opened.warehouse.run({ now, signal: stop.signal })).sources).toMatchObject([
    { status: "interrupted", landed: 2 },
  ]);
  await opened.rows("update scrape_run set progress_at = $1", [now]);
  return opened;
}

test("an interrupted run keeps its id and its window across midnight", async () => {
  const { warehouse, rows } = await interruptedRun(new Date("2026-03-01T23:50Z"));
  await warehouse.run({ now: new Date("2026-03-02T00:10Z") });
  expect(await rows("select status, window_label, seen, landed, skipped, typed from scrape_run")).toEqual([
    { status: "completed", window_label: "2026-03-01", seen: 4, landed: 4, skipped: 0, typed: 4 },
  ]);
});

test("a run whose window has passed and that stood still for six hours is abandoned", async () => {
  const { warehouse, rows } = await interruptedRun(new Date("2026-03-01T23:50Z"));
  await warehouse.run({ now: new Date("2026-03-02T05:50Z") });
  expect(await rows("select status, window_label, landed from scrape_run order by id")).toEqual([
    { status: "abandoned", window_label: "2026-03-01", landed: 2 },
    { status: "completed", window_label: "2026-03-02", landed: 4 },
  ]);
});
