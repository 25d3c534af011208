import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import type pg from "pg";
import { expect, test } from "vitest";
import { copyData, copyInto } from "../../src/db/copy.js";
import { Database } from "../../src/db/database.js";
import { createDatabase } from "../support/database.js";
import { connect, ownPool, range } from "./open-database.js";

const column = (name: string, type: string) => ({ key: name, name, type });

async function open(options?: pg.PoolConfig) {
  const url = await createDatabase();
  return { db: new Database(ownPool(url, options), "public"), rows: await connect(url) };
}

/** Copies values into a column of this type, and reads them back through the expression `shown`. */
function roundTrip(db: Database, type: string, values: unknown[], shown = "v") {
  return db.transaction(async (tx) => {
    await tx.execute(`create temp table t (n integer, v ${type}) on commit drop`);
    const data = copyData(
      [column("n", "integer"), column("v", type)],
      values.map((v, n) => ({ n, v })),
    );
    await copyInto(tx, "t", data);
    return (await tx.rows<{ v: unknown }>(`select ${shown} as v from t order by n`)).map(({ v }) => v);
  });
}

const text = fc.string({ unit: "binary" }).filter((each) => !each.includes("\0"));
const instant = fc.date({ min: new Date("1900-01-01"), max: new Date("2200-01-01"), noInvalidDate: true });
const decimal = fc
  .stringMatching(/^-?(0|[1-9][0-9]{0,12}0{0,9})(\.0{0,9}[0-9]{1,12}0{0,9})?$/)
  .filter((each) => !/^-[0.]+$/.test(each));

test.each<[string, fc.Arbitrary<unknown>, string?]>([
  ["numeric", decimal],
  ["text", text],
  ["text[]", fc.array(text, { maxLength: 3 })],
  ["bytea", fc.uint8Array().map((bytes) => Buffer.from(bytes))],
  ["jsonb", fc.dictionary(text, fc.oneof(text, fc.integer(), fc.array(fc.boolean())), { noNullPrototype: true })],
  ["boolean", fc.boolean()],
  ["smallint", fc.integer({ min: -32768, max: 32767 })],
  ["integer", fc.integer()],
  ["bigint", fc.maxSafeInteger(), "v::float8"],
  ["uuid", fc.uuid()],
  ["date", instant.map((each) => each.toISOString().slice(0, 10)), "v::text"],
  ["timestamp with time zone", instant],
  ["timestamp with time zone[]", fc.array(instant, { maxLength: 3 })],
])("any %s, or null, reads back unchanged", async (type, arbitrary, shown) => {
  const { db } = await open();
  const batches = fc.array(fc.option(arbitrary), { maxLength: 100, size: "max" });
  const holds = async (values: unknown[]) => {
    expect(await roundTrip(db, type, values, shown)).toEqual(values);
  };
  await fc.assert(fc.asyncProperty(batches, holds), { numRuns: 15 });
});

test.each([
  ["smallint", 32_768],
  ["smallint", -32_769],
  ["integer", 2 ** 31],
  ["integer", 1.5],
  ["bigint", 2 ** 53],
  ["date", "no date"],
])("a %s of %j is refused, and does not wrap around", (type, v) => {
  expect(() => copyData([column("v", type)], [{ v }])).toThrow("does not fit its column");
});

test("text that COPY would take for an escape reads back unchanged, and empty is not null", async () => {
  const { db } = await open();
  const titles = ["bay\\201", "\\N", "a\n\\.\nb", "\\.", "a\tb\r\nc", "", null];
  expect(await roundTrip(db, "text", titles)).toEqual(titles);
  expect(await roundTrip(db, "text[]", [[], [""]], "v = '{}'")).toEqual([true, false]);
});

test("NUL is dropped and half an emoji is replaced, in text, arrays and JSON", async () => {
  const { db } = await open();
  const [given, kept] = ["a\0b 🙂 \ud83d \\u0000", "ab 🙂 \ufffd \\u0000"];
  expect(await roundTrip(db, "text", [given])).toEqual([kept]);
  expect(await roundTrip(db, "text[]", [[given]])).toEqual([[kept]]);
  expect(await roundTrip(db, "jsonb", [{ [given]: [given] }])).toEqual([{ [kept]: [kept] }]);
});

test("values around the size of the encoder's buffer keep their bytes and their order", async () => {
  const { db } = await open();
  const sizes = [1, 32_768, 32_769, 7, 87_380, 87_381, 262_140, 262_144, 262_145, 0, 600_000, 3];
  const texts = sizes.map((size, index) => (index % 2 ? "€" : "x").repeat(size));
  const buffers = texts.map((each) => Buffer.from(each));
  expect(await roundTrip(db, "text", texts)).toEqual(texts);
  expect((await roundTrip(db, "bytea", buffers)).map(String)).toEqual(texts);
});

const TIMEOUT_MS = 1000;
const COLUMNS = [column("n", "integer"), column("filler", "bytea")];
const filler = Buffer.alloc(100_000);
/** Far more than a socket holds, so that the failure comes while rows are still being sent. */
const manyRows = range(200).map((n) => ({ n, filler }));
function* tenRowsThenAnError() {
  yield* manyRows.slice(0, 10);
  throw new Error("The source broke.");
}

test("a failed COPY gives its cause, commits nothing, and leaves a pool of one fit for use", async () => {
  const { db, rows } = await open({ max: 1, query_timeout: TIMEOUT_MS });
  await rows(`
    create table plain (n integer, filler bytea);
    create table checked (like plain, constraint ten_at_most check (n < 10));
    create table fatal (like plain, check (n <> 10 or pg_terminate_backend(pg_backend_pid())));
    create table stuck (like plain, check (n <> 10 or pg_advisory_xact_lock(1)::text = ''));
    select pg_advisory_lock(1)`);
  const load = (table: string, source: Iterable<object>) =>
    db.transaction((tx) => copyInto(tx, table, copyData(COLUMNS, source)));

  for (const [table, source, cause] of [
    ["plain", tenRowsThenAnError(), /The source broke/],
    ["checked", manyRows, /ten_at_most/],
    ["absent", manyRows, /"absent" does not exist/],
    ["fatal", manyRows, /connection to PostgreSQL was lost/],
    ["stuck", manyRows, /timeout/],
  ] as const) {
    await expect(load(table, source)).rejects.toThrow(cause);
    await load("plain", [{ n: -1, filler: null }]);
  }
  await rows("select pg_advisory_unlock(1)");
  // A timer that was left behind would throw by now, and fail the run.
  await sleep(TIMEOUT_MS + 100);
  const all = await rows("table plain union all table checked union all table fatal union all table stuck");
  expect(all.map(({ n }) => n)).toEqual([-1, -1, -1, -1, -1]);
});
