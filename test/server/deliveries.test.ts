import { gzipSync } from "node:zlib";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { deliveryRig, KEY, page, post } from "./delivery-rig.js";

const WALL = '<html><head><title>Just a moment...</title></head><body><p id="wall">One moment.</p></body></html>';

test("concurrent repeats of a delivery land once, untouched, and are typed and counted on their run", async () => {
  const { run, jobs, rows, counters, warehouse } = await deliveryRig({ pages: 1 });
  await run();
  const bytes = Buffer.concat([Buffer.from(page()), Buffer.from([0, 0xff, 0xfe])]);
  const answers = await Promise.all(Array.from({ length: 12 }, () => post(jobs[0].callback, bytes)));
  expect(answers.map(({ status }) => status)).toEqual(Array(12).fill(200));
  expect(answers.filter(({ landed }) => landed === 1)).toHaveLength(1);
  expect(Buffer.from((await warehouse.storedResponse(jobs[0].url)).body)).toEqual(bytes);
  expect(await counters()).toMatchObject([{ seen: 1, landed: 1, duplicate: 0, credits: 1 }]);
  await expect.poll(() => rows("select price_amount from price_current")).toEqual([{ price_amount: "12.50" }]);
  await expect.poll(() => rows("select distinct source from field_drift")).toEqual([{ source: "shop" }]);
  expect(await rows("select * from _counted_batch")).toEqual([]);
});

test("in a burst of pages, repeats, second submissions and empty bodies, each gets its own answer", async () => {
  const { run, jobs, counters, makeOverdue } = await deliveryRig({ pages: 12 });
  await run();
  await makeOverdue();
  await run({ limit: 4 });
  const bodyOf = (url: string) => (url.endsWith("/11") ? "" : page());
  const answers = await Promise.all([...jobs, ...jobs].map(({ callback, url }) => post(callback, bodyOf(url))));
  const sum = (rows: Record<string, unknown>[], key: string) => rows.reduce((all, row) => all + Number(row[key]), 0);
  expect(["landed", "duplicate", "dead"].map((key) => sum(answers, key))).toEqual([11, 20, 1]);
  const runs = await counters();
  expect(["seen", "landed", "duplicate", "errors"].map((key) => sum(runs, key))).toEqual([16, 11, 4, 1]);
});

test("a wrong token, an unknown job and an oversized or damaged body are refused, and nothing is stored", async () => {
  const { run, jobs, rows } = await deliveryRig({ settings: { serve: { maxBodyBytes: 1000 } } });
  await run();
  const { callback } = jobs[0];
  const big = Buffer.alloc(300_000, "a");
  async function* chunked() {
    for (let sent = 0; sent < 5; sent++) yield big.subarray(0, 600);
  }
  const gzip = { "content-encoding": "gzip" };
  const answers = [
    await post(`${callback}x`, page()),
    await post(callback.slice(0, -43) + jobs[1].callback.slice(-43), page()),
    await post(callback.replace(/[0-9a-f]{64}/, "%00"), page()),
    await post(callback, big),
    await post(callback, chunked()),
    await post(callback, gzipSync(big), gzip),
    await post(callback, gzipSync(page()).subarray(0, 40), gzip),
  ];
  expect(answers.map(({ status }) => status)).toEqual([404, 404, 404, 413, 413, 413, 400]);
  expect(await rows("select job_id from scrape_raw union all select job_id from dead_letter")).toEqual([]);
  expect(await post(callback.replace("/in/", "/"), gzipSync(page()), gzip)).toMatchObject({ status: 200, landed: 1 });
});

test("block pages and empty bodies are dead letters, which a good page may still follow", async () => {
  const { run, jobs, rows, counters } = await deliveryRig({ pages: 2, source: { blockedIf: "#wall" } });
  await run();
  expect(await post(jobs[0].callback, WALL)).toMatchObject({ status: 200, dead: 1 });
  expect(await post(jobs[0].callback, WALL)).toMatchObject({ status: 200, duplicate: 1 });
  expect(await post(jobs[1].callback, "")).toMatchObject({ status: 200, dead: 1 });
  expect(await rows("select length(body) from dead_letter order by id limit 1")).toEqual([{ length: WALL.length }]);
  expect(await counters()).toMatchObject([{ seen: 2, errors: 2, credits: 1, credits_wasted: 1 }]);

  expect(await post(jobs[0].callback, page())).toMatchObject({ landed: 1 });
  expect(await counters()).toMatchObject([{ seen: 2, landed: 1, errors: 1 }]);
  expect(await run()).toMatchObject({ skipped: 1, outstanding: 1 });
});

test("a body that echoes the key is masked", async () => {
  const { run, jobs, warehouse } = await deliveryRig({ pages: 1 });
  await run();
  await post(jobs[0].callback, `${page()}<!-- api_key=${KEY} -->`);
  const stored = Buffer.from((await warehouse.storedResponse(jobs[0].url)).body).toString();
  expect(stored).toContain(`${page()}<!-- api_key=`);
  expect(stored).not.toContain(KEY);
});

test("while the database is away the answer is 503, and the repeat lands", async () => {
  const { run, jobs, url } = await deliveryRig({ pages: 1 });
  await run();
  const name = new URL(url).pathname.slice(1);
  const admin = new pg.Client(url.replace(`/${name}`, "/postgres"));
  await admin.connect();
  onTestFinished(() => admin.end());
  await admin.query(`alter database ${name} allow_connections false`);
  await admin.query("select pg_terminate_backend(pid) from pg_stat_activity where datname = $1", [name]);
  expect(await post(jobs[0].callback, page())).toMatchObject({ status: 503 });
  await admin.query(`alter database ${name} allow_connections true`);
  expect(await post(jobs[0].callback, page())).toMatchObject({ status: 200, landed: 1 });
});

test("ScraperAPI's jobs are posted, and the page is taken out of the job that comes back", async () => {
  const { run, jobs, rows, server } = await deliveryRig({ provider: { type: "scraperapi" } });
  await run();
  expect(jobs[0].sent).toMatchObject({ apiKey: KEY, callback: { type: "webhook" }, apiParams: { country_code: "us" } });
  const deliver = (at: number, job: object) => post(jobs[at].callback, JSON.stringify(job));
  const headers = { "content-type": "text/html; charset=windows-1252", "sa-credit-cost": "5" };
  const response = { statusCode: 200, headers, body: page().replace("Teapot", "Théière") };
  expect(await deliver(0, { status: "finished", response })).toMatchObject({ landed: 1 });
  expect(await deliver(1, { status: "finished", response: { statusCode: 404, body: "" } })).toMatchObject({
    landed: 1,
  });
  expect(await deliver(2, { status: "failed", failReason: "timed out" })).toMatchObject({ dead: 1 });
  await server.close();
  expect(await rows("select title from price_current")).toEqual([{ title: "Théière" }]);
  expect(await rows("select spent::int from _credit_ledger")).toEqual([{ spent: 6 }]);
});
