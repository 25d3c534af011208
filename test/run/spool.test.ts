import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { resolveConfig } from "../../src/index.js";
import { KEY_ENV, shopUrls, startProvider } from "../support/provider.js";
import { testWarehouse } from "../support/warehouse.js";

test("a board's paid pages that had to be spooled land with their credits, and are not bought again", async () => {
  const links = shopUrls(3).map((url) => `<a href="${url}">Welder</a>`);
  const provider = await startProvider({
    special: (call) => call.url.endsWith("/list") && call.relay(200, links.join("")),
  });
  const board = { list: "https://shop.example/list", link: "a", id: "/p/(\\d+)" };
  const extractors = { "product-v1": { kind: "job", fields: { title: "h1" } } };
  const folder = await mkdtemp(join(tmpdir(), "scrapehouse-spool-"));
  onTestFinished(() => rm(folder, { recursive: true }));
  const config = await resolveConfig({ ...provider.config({ urls: undefined, board }), extractors });
  const { warehouse, rows } = await testWarehouse({ ...config, folder }, undefined, KEY_ENV);
  const run = async () => (await warehouse.run({ window: "2026-03-01" })).sources[0];

  await rows("alter table scrape_raw add constraint refuses check (1 / (credits - credits) = 0)");
  expect(await run()).toMatchObject({ status: "failed", landed: 0 });
  await rows("alter table scrape_raw drop constraint refuses");
  expect(await run()).toMatchObject({ status: "completed", seen: 3, ok: 3 });

  expect(provider.calls.flatMap(({ id }) => id || []).sort()).toEqual([1, 2, 3]);
  expect(await rows("select sum(credits)::int as credits, sum(landed)::int as landed from scrape_run")).toEqual([
    { credits: provider.account.billed, landed: 3 },
  ]);
  expect(await rows("select from job_current where active and title is not null")).toHaveLength(3);
  expect(await rows("select from job_episode")).toHaveLength(3);
});
