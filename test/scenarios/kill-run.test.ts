import { expect, test } from "vitest";
import { testProject } from "../support/command.js";
import { shopConfig, startShop } from "../support/shop.js";
import { testWarehouse } from "../support/warehouse.js";

/** A run of 30 pages that hangs from the 11th request on, once its first ten are stored. */
async function hungRun() {
  const held: (() => void)[] = [];
  const state = { hangs: true, served: 0 };
  const shop = await startShop((request, response) => {
    if (!state.hangs || request.url === "/robots.txt" || state.served++ < 10) return false;
    return held.push(() => response.end("<p class=price>$5</p>")) > 0;
  });
  const config = shopConfig({ urls: shop.urls(30), concurrency: 3 });
  const { url, rows, warehouse } = await testWarehouse(config);
  const project = testProject({ "scrapehouse.config.json": config }, { DATABASE_URL: url });
  const command = project.start("run", "--window", "2026-03-01");
  await expect.poll(() => rows("select count(*) from scrape_raw"), { timeout: 30_000 }).toEqual([{ count: 10 }]);
  return { shop, rows, warehouse, project, command, state, held };
}

test("after kill -9 in the middle of a run, a rerun fetches only what had not landed", async () => {
  const { shop, rows, warehouse, project, command, state } = await hungRun();
  command.child.kill("SIGKILL");
  await command.finished;
  await expect.poll(async () => (await warehouse.status()).sources[0].state).toBe("interrupted");
  state.hangs = false;
  const before = shop.pageRequests().length;

  expect((await project.run("run", "--window", "2026-03-01")).code).toBe(0);
  expect(shop.pageRequests().length - before).toBe(20);
  expect(await rows("select count(*), sum(price_amount) from price_observation")).toEqual([
    { count: 30, sum: "494.70" },
  ]);
  expect(await rows("select status, seen, landed, skipped, typed from scrape_run")).toEqual([
    { status: "completed", seen: 30, landed: 30, skipped: 0, typed: 30 },
  ]);
  expect(await rows("select relname from pg_class where relname like '\\_staging%'")).toEqual([]);
});

test("SIGTERM lands what is in flight, and asks for no more", async () => {
  const { shop, rows, command, held } = await hungRun();
  const heard = new Promise((resolve) => command.child.stderr.once("data", resolve));
  command.child.kill("SIGTERM");
  await heard;
  for (const answer of held) answer();
  expect((await command.finished).code).toBe(1);
  expect(shop.pageRequests()).toHaveLength(13);
  expect(await rows("select status, landed from scrape_run")).toEqual([{ status: "interrupted", landed: 13 }]);
});
