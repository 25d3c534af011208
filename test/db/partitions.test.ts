import { expect, test } from "vitest";
import { Database } from "../../src/db/database.js";
import { migrate } from "../../src/db/migrate.js";
import { ensurePartitions, monthOf } from "../../src/db/partitions.js";
import { createRole, emptyDatabase } from "../support/database.js";
import { connect, fetched, land, openDatabase, ownPool, range } from "./open-database.js";

const PARTITIONS = `
  select relname, pg_get_expr(relpartbound, oid) as bound from pg_class where relispartition and relkind = 'r' order by 1`;
const april = fetched(1, { window: "2026-04-01" });

test("partitions are made on demand, with UTC bounds from a session in another zone", async () => {
  const { db, rows } = await openDatabase({ options: "-c timezone=Pacific/Auckland -c datestyle=SQL,DMY" });
  expect(await rows(PARTITIONS)).toEqual([]);
  await land(db, [fetched(1, { window: "2026-12-31T23" }), fetched(1, { window: "2027-01-01T00" })]);
  await rows("set timezone = 'UTC'");
  expect((await rows(PARTITIONS)).map(Object.values)).toEqual([
    ["_scrape_raw_2026_12", "FOR VALUES FROM ('2026-12-01 00:00:00+00') TO ('2027-01-01 00:00:00+00')"],
    ["_scrape_raw_2027_01", "FOR VALUES FROM ('2027-01-01 00:00:00+00') TO ('2027-02-01 00:00:00+00')"],
  ]);
});

test("a new month does not wait for an analyst's open transaction", async () => {
  const { db, url, rows } = await openDatabase({ lock_timeout: 5000 });
  await land(db, [fetched(1)]);
  const analyst = await connect(url);
  await analyst("begin isolation level repeatable read; table scrape_raw; table price_current; table price_change");
  expect(await land(db, [april])).toMatchObject({ landed: 1 });
  await ensurePartitions(db, "price_observation", [monthOf(april.fetchedAt)]);
  expect(await rows(PARTITIONS)).toHaveLength(3);
  expect(await analyst("select from scrape_raw")).toHaveLength(1);
});

test("racing loaders make each month once", async () => {
  const { db, rows } = await openDatabase();
  const months = range(6).map((month) => monthOf(new Date(Date.UTC(2026, month))));
  await Promise.all(range(8).map((n) => ensurePartitions(db, "scrape_raw", n % 2 ? months : months.toReversed())));
  expect(await rows(PARTITIONS)).toHaveLength(6);
});

test("a partition left detached, or half detached, comes back with its rows", async () => {
  const { db, url, rows } = await openDatabase();
  await land(db, [fetched(1), april]);
  await rows("alter table scrape_raw detach partition _scrape_raw_2026_03");
  const analyst = await connect(url);
  await analyst("begin; table scrape_raw");
  const detaching = expect(
    (await connect(url))("alter table scrape_raw detach partition _scrape_raw_2026_04 concurrently"),
  ).rejects.toThrow(/cancel/);
  await expect.poll(() => rows("select from pg_inherits where inhdetachpending"), { timeout: 30_000 }).toHaveLength(1);
  await rows(
    "select pg_cancel_backend(pid) from pg_stat_activity where datname = current_database() and query ~ '^alter'",
  );
  await detaching;
  await analyst("commit");
  expect(await land(db, [fetched(1), april])).toMatchObject({ landed: 0, duplicate: 2 });
});

test("somebody's table with a partition's name is left alone", async () => {
  const { db, rows } = await openDatabase();
  await rows("create table _scrape_raw_2026_03 (like scrape_raw including all)");
  await expect(land(db, [fetched(1)])).rejects.toMatchObject({ code: "name_taken" });
  expect(await rows(PARTITIONS)).toEqual([]);
});

test("a month that an administrator loaded belongs to the owner of the tables", async () => {
  const url = await emptyDatabase();
  const ownerUrl = await createRole(url, ["create on schema public"]);
  await migrate(new Database(ownPool(ownerUrl), "public"));
  await land(new Database(ownPool(url), "public"), [fetched(1)]);
  const owner = await connect(ownerUrl);
  await owner("drop table _scrape_raw_2026_03");
  expect(await owner(PARTITIONS)).toEqual([]);
});
