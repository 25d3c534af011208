import { expect, test } from "vitest";
import { connect, history, loaded, night, shopConfig, waiting } from "../replay/shop.js";
import { testProject } from "../support/command.js";

const retyped = (events) => events.findLast(({ task }) => task === "replay")?.done ?? 0;
const stages = async ({ rows }) =>
  (await rows("select tablename from pg_tables where tablename ~ '^_stage_'")).map(({ tablename }) => tablename);

/** Holds up whoever needs `table`, until the function that it gives is called. */
async function hold({ url }, table, mode = "access exclusive") {
  const client = await connect(url);
  await client.query(`begin; lock table ${table} in ${mode} mode`);
  return () => client.query("rollback");
}

/** Kills the command with everything staged and the old rows about to be set aside. */
async function killedReplay() {
  const shop = await loaded();
  const before = await shop.dump();
  const release = await hold(shop, "_replaced");
  const project = testProject({ "scrapehouse.config.json": shopConfig() }, { DATABASE_URL: shop.url });
  const { child, finished } = project.start("replay", "--extractor", "product-v2");
  await expect.poll(() => waiting(shop), { timeout: 30_000 }).toBe(1);
  child.kill("SIGKILL");
  await finished;
  await release();
  expect(await shop.dump()).toEqual(before);
  return shop;
}

test.each([
  ["nothing is lost", "false", 0],
  ["half was staged", "window_start >= '2026-04-01'", 6],
  ["a crash emptied the stage", "true", 12],
])("a killed replay resumes and types only the rest, where %s", async (_, lost, rest) => {
  const shop = await killedReplay();
  await shop.rows(`delete from ${(await stages(shop))[0]} where ${lost}`);
  expect((await shop.warehouse.replay({ extractor: "product-v2" })).sources).toMatchObject([{ rewritten: 12 }]);
  expect(retyped(shop.events)).toBe(rest);
  expect(await shop.dump()).toEqual(await (await loaded(shopConfig("product-v2"))).dump());
  expect(await stages(shop)).toEqual([]);
});

test("another replay does not take a killed one's rows for its own", async () => {
  const shop = await killedReplay();
  await shop.warehouse.replay({ extractor: "product-v3", force: true });
  expect(await shop.versions()).toEqual(["v3", "v3", "v3", "v3"]);
  expect(await stages(shop)).toEqual([]);
});

test("pages typed between staging and apply are taken in", async () => {
  const shop = await killedReplay();
  await shop.rows(`truncate ${(await stages(shop))[0]}`);
  // The list of pages to stage is drawn up by the time that the first of them waits to be written.
  const client = await connect(shop.url);
  await client.query(`
    select pg_advisory_lock(1);
    create function wait() returns trigger language plpgsql as 'begin perform pg_advisory_xact_lock(1); return null; end';
    create trigger wait before insert on ${(await stages(shop))[0]} execute function wait()`);
  const replay = shop.warehouse.replay({ extractor: "product-v2" });
  await expect.poll(() => waiting(shop), { timeout: 30_000 }).toBe(1);
  await loaded(shopConfig(), night(34, "amount"), shop.url);
  await client.query("select pg_advisory_unlock(1)");
  expect((await replay).sources).toMatchObject([{ rewritten: 15 }]);
  const fresh = await loaded(shopConfig("product-v2"), [...history, ...night(34, "amount")]);
  expect(await shop.dump()).toEqual(await fresh.dump());
});

test("two replays at once apply one after the other, and both can be undone at once", async () => {
  const { warehouse, dump, versions } = await loaded();
  const before = await dump();
  await Promise.all(["product-v2", "product-v3"].map((extractor) => warehouse.replay({ extractor, force: true })));
  const [last] = await warehouse.listReplays();
  expect(await versions()).toEqual(Array(4).fill(last.extractors[0].slice(-2)));
  await Promise.all([warehouse.undoReplay(), warehouse.undoReplay()]);
  expect(await dump()).toEqual(before);
});

test("a reader sees the old rows, without waiting, until all of the new are in", async () => {
  const shop = await loaded();
  for (const change of [() => shop.warehouse.replay({ extractor: "product-v2" }), () => shop.warehouse.undoReplay()]) {
    const before = [await shop.dump(), await shop.dump("price_current")];
    // Keys are written after the old rows are deleted.
    const release = await hold(shop, "_price_key", "share");
    const changing = change();
    await expect.poll(() => waiting(shop), { timeout: 30_000 }).toBe(1);
    expect([await shop.dump(), await shop.dump("price_current")]).toEqual(before);
    await release();
    await changing;
    expect((await shop.dump()).filter((row) => !before[0].includes(row))).toHaveLength(12);
  }
});
