import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { deliveryRig, INGEST_TOKEN, page, pageUrl, post } from "./delivery-rig.js";

const authorized = { authorization: `Bearer ${INGEST_TOKEN}` };
const record = (number: number) =>
  `${JSON.stringify({ url: pageUrl(number), fetched_at: "2026-03-01T03:00:00Z", body: page() })}\n`;

test("records land, plain or gzipped, are accounted for, and are typed by the time the server has closed", async () => {
  const { server, rows } = await deliveryRig();
  const url = `${server.url}/ingest/shop`;
  const first = await post(url, `${record(0)}{"url": \n${record(1)}`, authorized);
  expect(first).toEqual({ status: 200, received: 3, landed: 2, duplicate: 0, dead: 1 });
  const second = await post(url, gzipSync(record(1) + record(2)), { ...authorized, "content-encoding": "gzip" });
  expect(second).toEqual({ status: 200, received: 2, landed: 1, duplicate: 1, dead: 0 });
  await server.close();
  expect(await rows("select price_amount from price_current")).toHaveLength(3);
});

test("a stream lands while it is open, and closing the server waits for its end", async () => {
  const { server, rows } = await deliveryRig();
  let closed: Promise<void> | undefined;
  async function* slowly() {
    yield Buffer.from(record(0) + "\n".repeat(70_000));
    await expect.poll(() => rows("select 1 from scrape_raw"), { timeout: 10_000 }).toHaveLength(1);
    closed = server.close();
    yield Buffer.from(record(1));
  }
  expect(await post(`${server.url}/ingest/shop`, slowly(), authorized)).toMatchObject({ status: 200, landed: 2 });
  await closed;
});

test("a request without the token, or for no source, stores nothing", async () => {
  const { server, rows } = await deliveryRig();
  const statusOf = async (source: string, headers = {}) =>
    (await post(`${server.url}/ingest/${source}`, record(0), headers)).status;
  expect(await statusOf("shop")).toBe(401);
  expect(await statusOf("shpo", { authorization: `Bearer ${INGEST_TOKEN}x` })).toBe(401);
  expect(await statusOf("shpo", authorized)).toBe(404);
  expect(await statusOf("shop", { ...authorized, "content-encoding": "br" })).toBe(415);
  expect(await rows("select source from scrape_raw union all select source from dead_letter")).toEqual([]);
});

test("ingestion is off without its setting", async () => {
  const { server } = await deliveryRig({ settings: { serve: {} } });
  const answer = await post(`${server.url}/ingest/shop`, record(0), authorized);
  expect(answer).toMatchObject({ status: 404, error: { code: "ingest_off" } });
});
