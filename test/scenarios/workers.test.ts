import type { ServerResponse } from "node:http";
import { expect, test } from "vitest";
import type { ConfigInput } from "../../src/index.js";
import { testProject } from "../support/command.js";
import { productPage, shopConfig, startShop } from "../support/shop.js";
import { testWarehouse } from "../support/warehouse.js";
import { COUNTERS } from "../support/workers.js";

const window = "2026-03-01";
const soon = { timeout: 30_000 };
const TABLES = [
  "select job_id, source_url, http_status, body_hash from scrape_raw order by 1",
  "select job_id, price_amount, currency, title, parse_status from price_observation order by 1",
  "select source_url, reason from dead_letter order by 1",
  COUNTERS,
];

/** Each process names itself in its User-Agent. While `holds` says so, its requests get no answer. */
async function site(pages: number, source: { concurrency?: number }) {
  const open = new Map<ServerResponse, string>();
  const held: (() => void)[] = [];
  const state = { holds: (_who: string): boolean => false, gone: new Set<string>(), livePeak: 0 };
  const shop = await startShop((request, response) => {
    const who = request.headers["user-agent"] ?? "";
    open.set(response, who);
    response.once("close", () => open.delete(response));
    state.livePeak = Math.max(state.livePeak, [...open.values()].filter((each) => !state.gone.has(each)).length);
    const id = request.url?.slice(3) ?? "";
    const answer = () => (id === "2" ? response.writeHead(500).end() : response.end(productPage(id)));
    return Boolean(state.holds(who) ? held.push(answer) : setTimeout(answer, 20));
  });
  const configOf = (userAgent: string): ConfigInput => ({
    ...shopConfig({ urls: shop.urls(pages), robots: false, userAgent, ...source }),
    workerLeaseMs: 2000,
  });
  const { url, rows, warehouse } = await testWarehouse(configOf("coordinator"));
  const start = (who: string, ...args: string[]) =>
    testProject({ "scrapehouse.config.json": configOf(who) }, { DATABASE_URL: url }).start(...args);
  const release = () => {
    for (const answer of held.splice(0)) answer();
  };
  const openBy = (who: string) => [...open.values()].filter((each) => each === who).length;
  async function expectTablesOfOneProcess() {
    const plain = await testWarehouse(configOf("plain"));
    await plain.warehouse.run({ window });
    for (const table of TABLES) expect(await rows(table)).toEqual(await plain.rows(table));
  }
  return { shop, state, rows, warehouse, start, release, openBy, expectTablesOfOneProcess };
}

test("three workers, one killed and one frozen and continued, give the tables of one process", async () => {
  const { state, rows, warehouse, start, release, openBy, expectTablesOfOneProcess } = await site(70, {
    concurrency: 5,
  });
  const [killed, frozen, steady] = ["killed", "frozen", "steady"].map((who) =>
    start(who, "worker", "--concurrency", "2"),
  );
  await expect.poll(() => rows("select from _worker"), soon).toHaveLength(3);
  state.holds = (who) => who !== "steady";
  const running = warehouse.run({ window, distribute: true });
  await expect.poll(() => openBy("killed") > 0 && openBy("frozen") > 0, soon).toBe(true);
  killed.child.kill("SIGKILL");
  frozen.child.kill("SIGSTOP");
  state.gone = new Set(["killed", "frozen"]);
  state.holds = () => false;

  expect((await running).sources[0]).toMatchObject({ status: "completed", landed: 69, errors: 1, ok: 69 });
  release();
  frozen.child.kill("SIGCONT");
  await expect.poll(() => rows("select from _worker"), soon).toHaveLength(2);
  for (const { child, finished } of [frozen, steady]) {
    child.kill("SIGTERM");
    expect((await finished).code).toBe(0);
  }
  expect(state.livePeak).toBeLessThanOrEqual(5);
  await expectTablesOfOneProcess();
}, 60_000);

test("a killed coordinator resumes its run, a worker that is told to stop lands what it holds, and nothing is fetched twice", async () => {
  const { shop, state, rows, start, release, openBy, expectTablesOfOneProcess } = await site(30, {});
  state.holds = () => true;
  const [first, second] = ["first", "second"].map((who) => start(who, "worker", "--concurrency", "1"));
  const coordinator = start("coordinator", "run", "--distribute", "--window", window);
  await expect.poll(() => openBy("first") + openBy("second"), soon).toBe(2);
  coordinator.child.kill("SIGKILL");
  await coordinator.finished;

  const heard = new Promise((resolve) =>
    first.child.stderr.on("data", (text) => /Stopping/.test(text) && resolve(text)),
  );
  first.child.kill("SIGTERM");
  await heard;
  const again = start("coordinator", "run", "--distribute", "--window", window);
  await expect.poll(() => rows("select is_open from _assignment"), soon).toEqual([{ is_open: false }]);
  state.holds = () => false;
  release();
  expect((await first.finished).code).toBe(0);
  expect((await again.finished).code).toBe(3);
  second.child.kill("SIGTERM");
  expect(shop.pageRequests().filter((path) => path !== "/p/2")).toHaveLength(29);
  await expectTablesOfOneProcess();
}, 60_000);

test("BullMQ is loaded only with --distribute", async () => {
  const config = shopConfig({ urls: [] });
  const { url } = await testWarehouse(config);
  const files = {
    "scrapehouse.config.json": config,
    "register.mjs": 'import { register } from "node:module"; register("./hooks.mjs", import.meta.url);',
    "hooks.mjs":
      'export const resolve = (name, context, next) => name === "bullmq" ? Promise.reject(new Error("BullMQ was asked for")) : next(name, context);',
  };
  const project = testProject(files, { DATABASE_URL: url, NODE_OPTIONS: "--import ./register.mjs" });
  const [plain, distributed] = await Promise.all([project.run("run"), project.run("replay", "--distribute")]);
  expect(plain.code).toBe(0);
  expect(distributed.stderr).toContain("BullMQ was asked for");
});
