import { expect, test } from "vitest";
import { testProject } from "../support/command.js";
import { shopConfig } from "../support/shop.js";
import { testWarehouse } from "../support/warehouse.js";

const LINES = Array.from({ length: 2000 }, (_, n) => {
  const record = {
    url: `https://shop.example/p/${n % 1990}`,
    fetched_at: `2025-0${1 + (n % 5)}-01`,
    price: `$${n + 1}`,
  };
  return n % 500 === 7 ? "{broken\n" : `${JSON.stringify(record)}\n`;
});

const tablesOf = (rows) =>
  Promise.all([
    rows("select job_id, body_hash, fetched_at from scrape_raw order by job_id"),
    rows("select job_id, price_amount from price_observation order by job_id"),
    rows("select line, reason from dead_letter order by line"),
  ]);

test("a backfill that is killed and run again gives the tables of one that was not", async () => {
  const config = shopConfig();
  const [killed, clean] = await Promise.all([testWarehouse(config), testWarehouse(config)]);
  const project = testProject({ "scrapehouse.config.json": config }, { DATABASE_URL: killed.url });
  const file = project.write("old.jsonl", LINES.join(""));

  const command = project.start("backfill", "-", "--source", "shop");
  command.child.stdin.write(LINES.slice(0, 1200).join(""));
  const landed = async () => (await killed.rows("select count(*) from scrape_raw"))[0].count;
  await expect.poll(landed, { timeout: 30_000 }).toBeGreaterThan(0);
  command.child.kill("SIGKILL");
  await command.finished;

  const again = await project.run("backfill", file, "--source", "shop", "--json");
  expect(again.code).toBe(3);
  expect(again.json().duplicate).toBeGreaterThan(0);
  expect(await clean.warehouse.backfill({ source: "shop", paths: [file] })).toMatchObject({ received: 2000, dead: 13 });
  expect(await tablesOf(killed.rows)).toEqual(await tablesOf(clean.rows));
});
