import { is } from "drizzle-orm";
import { getTableConfig, getViewConfig, type PgColumn, PgTable, PgView } from "drizzle-orm/pg-core";
import { expect, test } from "vitest";
import * as library from "../../src/index.js";
import { openDatabase } from "../db/open-database.js";

const RELATIONS = `
  select oid, relname::text from pg_class where relnamespace = 'public'::regnamespace and relkind in ('r', 'p', 'v')`;
const COLUMNS = `
  select relname, attname::text, format_type(atttypid, atttypmod) as type, col_description(r.oid, attnum) as comment
  from (${RELATIONS}) r join pg_attribute on attrelid = r.oid and attnum > 0 and not attisdropped where relname !~ '^_'`;

test("the library exports every public table and view, with the columns that it really has", async () => {
  const { rows } = await openDatabase();
  const declared = Object.values(library).flatMap((each: unknown) => {
    if (!is(each, PgView) && !is(each, PgTable)) return [];
    const config = is(each, PgView) ? getViewConfig(each) : getTableConfig(each);
    const columns = "columns" in config ? config.columns : (Object.values(config.selectedFields) as PgColumn[]);
    return columns.map((column) => `${config.name}.${column.name} ${column.getSQLType().replace(' COLLATE "C"', "")}`);
  });
  const real = (await rows(COLUMNS)).map(({ relname, attname, type }) => `${relname}.${attname} ${type}`);
  expect(declared.sort()).toEqual(real.sort());
});

test("every table and view has a comment, and so has every column of a public one", async () => {
  const { rows } = await openDatabase();
  expect(await rows(`${RELATIONS} and obj_description(oid, 'pg_class') is null`)).toEqual([]);
  const bare = (await rows(COLUMNS)).filter(({ comment }) => !comment);
  expect(bare.map(({ relname, attname }) => `${relname}.${attname}`)).toEqual([]);
});
