import { expect, onTestFinished, test } from "vitest";
import { testProject } from "../support/command.js";
import { createDatabase } from "../support/database.js";
import { shopConfig, startShop } from "../support/shop.js";

async function projectWith(config: object, files: Record<string, string> = {}) {
  return testProject({ "scrapehouse.config.json": config, ...files }, { DATABASE_URL: await createDatabase() });
}

test("a parser fix is one replay, made without a request, and can be undone", async () => {
  const bytes = Buffer.concat([
    Buffer.from("<h1>Lampe</h1><b class=amount>9,50 "),
    Buffer.of(0x80),
    Buffer.from(`</b>${" ".repeat(2000)}`),
  ]);
  const shop = await startShop((request, response) => request.url === "/p/2" && Boolean(response.end(bytes)));
  const base = shopConfig({ urls: shop.urls(2), markets: ["de"] });
  const fixed = { kind: "price", fields: { title: "h1", price: [".price", ".amount"] } };
  const project = await projectWith({ ...base, extractors: { ...base.extractors, "product-v2": fixed } });
  const prices = async () =>
    (await project.call("sql", "select price_amount from price_current order by 1", "--json")).json();

  expect(await project.run("run")).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/completed +2 +0 +0 +1 +1 +0/),
  });
  await shop.close();
  expect((await project.run("explain", `${shop.url}/p/2`, "--body")).bytes).toEqual(bytes);
  expect((await project.call("try", `${shop.url}/p/2`, "--stored", "--extractor", "product-v2")).stdout).toMatch(
    /price +ok +9\.50 EUR/,
  );

  const replayed = await project.run("replay", "--extractor", "product-v2");
  expect(replayed.stdout).toMatch(/price +1 +0 +0 +1/);
  expect(replayed.stdout).toContain('extractor: "product-v2"');
  expect(await prices()).toEqual([{ price_amount: "1.99" }, { price_amount: "9.50" }]);
  expect((await project.call("explain", `${shop.url}/p/2`)).stdout).toMatch(
    /replacing missing \(no_match\) from product-v1[\s\S]*"9,50 €" +\.amount/,
  );
  expect((await project.call("run")).stderr).toContain("still typed with product-v1");

  expect((await project.call("replay", "--undo")).code).toBe(0);
  expect(await prices()).toEqual([{ price_amount: "1.99" }]);
});

test("a backfill lands the good records, names the bad line, and exits 3", async () => {
  const record = (price: string, day: number) =>
    JSON.stringify({ url: "https://shop.example/p/1", fetched_at: `2026-03-0${day}T02:00:00Z`, body: { price } });
  const project = await projectWith(shopConfig(), {
    "old.jsonl": [record("$5", 1), "{broken", record("$6", 2), record("$6", 2)].join("\n"),
  });
  const result = await project.run("backfill", "old.jsonl", "--source", "shop", "--json");
  expect(result).toMatchObject({ code: 3, stderr: expect.stringContaining("old.jsonl, line 2") });
  expect(result.json()).toMatchObject({ received: 4, landed: 2, duplicate: 1, dead: 1, ok: 2 });
  expect(
    (await project.call("sql", "select old_amount, new_amount, ratio from price_change", "--json")).json(),
  ).toEqual([{ old_amount: "5", new_amount: "6", ratio: "1.2" }]);
});

test("status --max-age exits 3 for a source that has not run", async () => {
  const project = await projectWith(shopConfig({ urls: [] }));
  expect(await project.call("status", "--max-age", "26h")).toMatchObject({
    code: 3,
    stdout: expect.stringContaining("shop is overdue"),
  });
  await project.call("run");
  expect((await project.call("status", "--max-age", "26h")).code).toBe(0);
});

test("try reads a file without a database, and prints no control character of the page", async () => {
  const project = testProject({
    "scrapehouse.config.json": shopConfig(),
    "page.html": "<h1>Lamp\x1b[2J</h1><p class=price>$5.25</p>",
  });
  const { code, stdout } = await project.call("try", "page.html", "--extractor", "product-v1");
  expect([code, stdout]).toEqual([0, expect.stringMatching(/price +ok +5\.25 USD/)]);
  expect(stdout).not.toContain("\x1b");
});

test("a local database is started on demand, and keeps its rows when stopped", async () => {
  const project = testProject({ "scrapehouse.config.json": { database: "local" } });
  onTestFinished(async () => void (await project.call("db", "stop")));
  await project.run("sql", "create table mine as select 7 as n");
  expect((await project.call("db", "stop", "--json")).json()).toEqual({ stopped: true });
  expect((await project.call("db", "url")).stdout).toMatch(/^postgresql:\S+\n$/);
  expect((await project.call("sql", "table mine", "--json")).json()).toEqual([{ n: 7 }]);
});

test.each([
  [["run", "shpo"], 2, 'there is no source "shpo". Did you mean "shop"?'],
  [["run", "--window", "yesterday"], 2, '--window: "yesterday" is not a window'],
  [["run"], 2, "missing.csv"],
  [["replay", "--extractor", "product-v2"], 2, 'Did you mean "product-v1"?'],
  [["replay", "--undo", "--dry-run"], 2, "cannot be used with"],
  [["backfill", "nothing.jsonl", "--source", "shop"], 2, "nothing.jsonl does not exist"],
  [["status", "--config", "other.ts"], 2, "There is no file other.ts"],
  [["sql", "select * from price_curent"], 2, 'relation "price_curent" does not exist'],
  [["explain", "https://shop.example/none"], 1, "Nothing has landed for"],
])("%j exits %i with a message and no stack trace", async (args, code, message) => {
  const result = await (await projectWith(shopConfig({ urls: "missing.csv" }))).call(...args);
  expect(result).toMatchObject({ code, stderr: expect.stringContaining(message) });
  expect(result.stderr).not.toMatch(/^\s+at /m);
});

test("with no database named it exits 2, and with one out of reach it exits 1 without showing the password", async () => {
  const files = { "scrapehouse.config.json": {} };
  expect(await testProject(files).call("status")).toMatchObject({
    code: 2,
    stderr: expect.stringContaining("Set DATABASE_URL"),
  });
  const closed = await startShop();
  await closed.close();
  const result = await testProject(files, { DATABASE_URL: `postgres://me:hunter2@127.0.0.1:${closed.port}/db` }).call(
    "status",
    "--json",
  );
  expect([result.code, result.json().error.code]).toEqual([1, "database_unreachable"]);
  expect(result.stderr).toContain(`127.0.0.1:${closed.port}`);
  expect(result.stdout + result.stderr).not.toContain("hunter2");
});

test("a body that a file holds as text is not decoded again by its old label", async () => {
  const body = '<meta charset="iso-8859-1"><h1>Käse</h1><p class="price">9,50 €</p>';
  const record = {
    url: "https://shop.example/p/1",
    fetched_at: "2026-03-01",
    content_type: "text/html; charset=latin1",
    body,
  };
  const project = await projectWith(shopConfig({ markets: ["de"] }), { "old.jsonl": JSON.stringify(record) });
  await project.call("backfill", "old.jsonl", "--source", "shop");
  expect((await project.call("sql", "select title, raw_price from price_current", "--json")).json()).toEqual([
    { title: "Käse", raw_price: "9,50 €" },
  ]);
});

test("a file of other data in a folder of records is one dead letter, and stops nothing", async () => {
  const record = JSON.stringify({ url: "https://shop.example/p/1", fetched_at: "2026-03-01", price: "$5" });
  const project = await projectWith(shopConfig(), {
    "old/a-stats.jsonl": '{"pages":1}\n{"pages":2}',
    "old/b.jsonl": record,
  });
  expect((await project.call("backfill", "old", "--source", "shop", "--json")).json()).toMatchObject({
    ok: 1,
    dead: 1,
  });
});
