import pg from "pg";
import { onTestFinished } from "vitest";
import { testWarehouse } from "../support/warehouse.js";

export const extractors = {
  "product-v1": { kind: "price", fields: { title: "h1", price: ".price" } },
  "product-v2": { kind: "price", fields: { title: "h1", price: [".amount", ".price"] } },
  /** Reads only the new layout. */
  "product-v3": { kind: "price", fields: { title: "h1", price: ".amount" } },
};

export function shopConfig(extractor = "product-v1", more = {}, sources = ["shop"]) {
  return {
    extractors: { ...extractors, ...more },
    sources: Object.fromEntries(sources.map((name) => [name, { extractor, markets: ["us"] }])),
  };
}

export function page(day, product, body) {
  return {
    url: `https://shop.example/p/${product}`,
    fetchedAt: new Date(Date.UTC(2026, 2, day, 2, 30, 0, 123)),
    contentType: "text/html",
    body,
  };
}

export function night(day, priceClass, products = 3) {
  return Array.from({ length: products }, (_, n) =>
    page(day, n, `<h1>Lamp ${n}</h1><p class="${priceClass}">$${10 + n}.${day % 10}0</p>`),
  );
}

/** Two nights of the old layout and, in the next month, two of the new. */
export const history = [...night(30, "price"), ...night(31, "price"), ...night(32, "amount"), ...night(33, "amount")];

/** A warehouse in which every source has landed and typed these pages. */
export async function loaded(config = shopConfig(), pages = history, url = undefined) {
  const shop = await testWarehouse(config, url);
  for (const source of Object.keys(config.sources)) await shop.warehouse.land(source, pages);
  const typing = await shop.warehouse.type();
  const failure = typing.sources.find((each) => each.failure)?.failure;
  if (failure) throw new Error(failure.message);
  /** Every column as text, so that scale and precision count. */
  const dump = async (table = "price_observation") =>
    (await shop.rows(`select t::text as row from ${table} t order by 1`)).map(({ row }) => row);
  const versions = async () =>
    (
      await shop.rows("select distinct source, window_start, extractor_version from price_observation order by 1, 2")
    ).map((row) => row.extractor_version.slice(-2));
  return { ...shop, dump, versions };
}

export async function connect(url) {
  const client = new pg.Client(url);
  await client.connect();
  onTestFinished(() => client.end());
  return client;
}

/** How many sessions of this database are waiting for a lock. */
export async function waiting({ rows }) {
  const sql = "select count(*) from pg_stat_activity where datname = current_database() and wait_event_type = 'Lock'";
  return (await rows(sql))[0].count;
}
