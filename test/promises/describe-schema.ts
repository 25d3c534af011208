import pg from "pg";

// Partitions come and go with the data.
const RELATIONS = `
  select oid, relname::text as name, relkind, relpersistence, case relkind when 'p' then pg_get_partkeydef(oid) end as key
  from pg_class where relnamespace = 'public'::regnamespace and relkind in ('r', 'p', 'v') and not relispartition
  order by relname`;

// PostgreSQL 18 also lists NOT NULL among the constraints.
const PARTS = `
  select attrelid as owner, 1 as rank, attnum as place, concat_ws(' ', attname, format_type(atttypid, atttypmod),
    (select 'collate ' || collname from pg_collation where oid = attcollation and collname <> 'default'),
    case when attnotnull then 'not null' end,
    case attidentity when 'a' then 'always as identity' when 'd' then 'by default as identity' end,
    case attgenerated when '' then 'default ' else 'generated as ' end || pg_get_expr(adbin, adrelid)) collate "C" as line
  from pg_attribute left join pg_attrdef on adrelid = attrelid and adnum = attnum
  where attrelid = any($1) and attnum > 0 and not attisdropped
  union all
  select conrelid, 2, 0, concat_ws(' ', 'constraint', conname, pg_get_constraintdef(oid, true))
  from pg_constraint where conrelid = any($1) and contype <> 'n'
  union all
  select indrelid, 3, 0, pg_get_indexdef(indexrelid, 0, true)
  from pg_index where indrelid = any($1) and not exists (select from pg_constraint where conindid = indexrelid)
  union all
  select tgrelid, 4, 0, pg_get_triggerdef(oid, true) from pg_trigger where tgrelid = any($1) and not tgisinternal
  order by rank, place, line`;

const FUNCTIONS = `
  select proname::text as name, pg_get_function_arguments(oid) as takes, pg_get_function_result(oid) as gives
  from pg_proc where pronamespace = 'public'::regnamespace order by proname`;

/** The schema as text. Each version of PostgreSQL prints a view differently, so the hash of its file stands for it. */
export async function describeSchema(url: string) {
  const client = new pg.Client(url);
  await client.connect();
  try {
    const rows = async (sql: string, values?: unknown[]) => (await client.query(sql, values)).rows;
    const relations = await rows(RELATIONS);
    const parts = await rows(PARTS, [relations.map(({ oid }) => oid)]);
    const views = await rows("select name, left(hash, 12) as hash from _scrapehouse_migration where kind = 'view'");
    const textOf = (name: string) => `(text ${views.find((view) => view.name === name)?.hash})`;
    const blocks = relations.map(({ oid, name, relkind, relpersistence, key }) => {
      const table = `${relpersistence === "u" ? "unlogged " : ""}table ${name}${key ? ` partition by ${key}` : ""}`;
      const lines = parts.filter(({ owner }) => owner === oid).map(({ line }) => line.replace(/\s+/g, " "));
      return [relkind === "v" ? `view ${name} ${textOf(name)}` : table, ...lines].join("\n  ");
    });
    for (const { name, takes, gives } of await rows(FUNCTIONS)) {
      blocks.push(`function ${name}(${takes}) returns ${gives} ${textOf(name)}`);
    }
    return `${blocks.join("\n\n")}\n`;
  } finally {
    await client.end();
  }
}
