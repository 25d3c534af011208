import { expect, test } from "vitest";
import { startBoard } from "../support/board.js";
import { testProject } from "../support/command.js";
import { createDatabase } from "../support/database.js";
import { startServer } from "../support/server.js";
import { testWarehouse } from "../support/warehouse.js";

test("a dry run says that sources together exceed their budget, from a configuration that lacks its import", async () => {
  const { url } = await startServer((_, response) => void response.end());
  const source = { extractor: "product-v1", markets: ["us", "de"], urls: [`${url}/p/1`], via: "main" };
  const config = {
    extractors: { "product-v1": { kind: "price" } },
    providers: { main: { type: "shifter", apiKeyEnv: "KEY", baseUrl: url, maxCredits: 3 } },
    sources: { alpha: source, beta: source },
  };
  const project = testProject(
    { "scrapehouse.config.ts": `export default defineConfig(${JSON.stringify(config)});` },
    { DATABASE_URL: await createDatabase() },
  );
  const { code, stdout, stderr } = await project.call("run", "--dry-run", "--window", "2199-01-01");
  expect(code).toBe(0);
  expect(stdout.match(/.*stop early.*/g)).toEqual([
    "The run would stop early: it needs 4 credits of main, and maxCredits leaves 3.",
  ]);
  expect(stderr).toContain("2199-01-01 lies in the future");
});

test("a link selector that matches nothing on a listing of several pages is named, alerts, and the run exits 3", async () => {
  const { config, board } = await startBoard(4, 2);
  const project = testProject(
    { "scrapehouse.config.json": config({ board: { ...board, link: "a.jobs" } }) },
    { DATABASE_URL: await createDatabase() },
  );
  const said = expect.stringContaining(`\`link\` and \`id\` find no posting on ${board.list}`);
  expect(await project.call("run", "--dry-run")).toMatchObject({ code: 0, stdout: said });
  expect(await project.call("run")).toMatchObject({ code: 3, stdout: said });
  expect((await project.call("status")).stdout).toMatch(/Alert for jobs.*the listing in us/);
});

test("a replay that mends a drift clears its alert", async () => {
  const config = {
    extractors: {
      "product-v1": { kind: "price" as const, fields: { price: ".price" } },
      "product-v2": { kind: "price" as const, fields: { price: [".price", ".amount"] } },
    },
    sources: { shop: { extractor: "product-v1", markets: ["us"] } },
  };
  const { warehouse, rows, url } = await testWarehouse(config);
  for (const [night, name] of ["price", "price", "amount"].entries()) {
    const pages = Array.from({ length: 24 }, (_, id) => ({
      url: `https://shop.example/p/${id}`,
      fetchedAt: new Date(Date.UTC(2026, 2, 1 + night)),
      body: `<p class="${name}">$${10 + id}</p>`,
    }));
    await warehouse.land("shop", pages);
  }
  await warehouse.type();
  await warehouse.drift();
  const open = () => rows("select topic from scrape_alert where cleared_at is null");
  expect(await open()).toEqual([{ topic: "rows without price" }]);

  const project = testProject({ "scrapehouse.config.json": config }, { DATABASE_URL: url });
  expect((await project.call("replay", "--extractor", "product-v2")).stderr).toContain("Cleared: rows without price.");
  expect(await open()).toEqual([]);
});

test("a query may open with a comment, and a file's name or an unknown option is no query", async () => {
  const project = testProject({ "scrapehouse.config.json": {} }, { DATABASE_URL: await createDatabase() });
  expect((await project.call("sql", "-- One.\nselect 1 as one", "--json")).json()).toEqual([{ one: 1 }]);
  expect(await project.call("sql", "--csv")).toMatchObject({ code: 2, stderr: expect.stringContaining("no option") });
  expect((await project.call("sql", "report.sql")).stderr).toContain("sql - < report.sql");
});

test("a feed's posting is explained by its own address, without the id that keeps it apart", async () => {
  const { config } = await startBoard(0);
  const { warehouse } = await testWarehouse(config());
  const url = "https://jobs.example/careers";
  await warehouse.land("jobs", [{ url: `${url}#101`, body: "<h1>Welder</h1>", context: { postingId: "101" } }]);
  await warehouse.type();
  expect((await warehouse.storedResponse(url)).url).toBe(`${url}#101`);
});
