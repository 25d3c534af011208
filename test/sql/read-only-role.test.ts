import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { createRole, emptyDatabase, postgresProgram } from "../support/database.js";
import { productPage, shopConfig } from "../support/shop.js";
import { testWarehouse } from "../support/warehouse.js";

const FILE = fileURLToPath(new URL("../../sql/read-only-role.sql", import.meta.url));

test("an analyst reads everything, even months made later, and changes nothing", async () => {
  const admin = await emptyDatabase();
  const loaderUrl = await createRole(admin, [`create on database ${new URL(admin).pathname.slice(1)}`]);
  const config = { ...shopConfig(), schema: "Our Prices" };
  const { warehouse } = await testWarehouse(config, loaderUrl);
  const loader = new URL(loaderUrl).username;
  const role = `readers_of_${loader}`;
  const variables = [`role=${role}`, `schema=${config.schema}`, `loader=${loader}`].flatMap((each) => ["-v", each]);
  for (const _ of ["once", "again"]) execFileSync(postgresProgram("psql"), ["-X", ...variables, "-f", FILE, admin]);

  const fetchedAt = new Date("2026-03-01T10:00:00Z");
  await warehouse.land("shop", [{ url: "https://shop.example/p/1", fetchedAt, body: productPage(1) }]);
  await warehouse.type();

  const analyst = await testWarehouse(config, await createRole(admin, [role]));
  for (const table of ["price_current", "price_observation", "_price_observation_2026_03", "_scrape_raw_2026_03"]) {
    expect(await analyst.rows(`select count(*) from ${table}`), table).toEqual([{ count: 1 }]);
  }
  expect((await analyst.warehouse.metrics()).fields).toHaveLength(2);
  for (const change of ["delete from scrape_raw", "truncate _scrape_raw_2026_03", "create table mine ()"]) {
    await expect(analyst.rows(change), change).rejects.toThrow(/permission denied/);
  }
});
