import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { openWarehouse } from "../../src/index.js";
import { startBoard } from "../support/board.js";
import { emptyDatabase } from "../support/database.js";
import { KEY_ENV, shopUrls, startProvider } from "../support/provider.js";

test("no stage waits for a second connection of the caller's pool", async () => {
  const [board, provider] = [await startBoard(12), await startProvider()];
  board.state.routes["/job/3"] = (_, response) => response.writeHead(503).end();
  const [jobs, shop] = [board.config({ refetch: "changed" }), provider.config({ urls: shopUrls(5) })];
  const config = {
    ...shop,
    extractors: { ...shop.extractors, ...jobs.extractors, "posting-v2": { kind: "job", fields: { title: "title" } } },
    sources: { ...shop.sources, ...jobs.sources },
    retention: { rawDays: 30 },
  };
  const pool = new pg.Pool({ connectionString: await emptyDatabase(), max: 1, connectionTimeoutMillis: 10_000 });
  const warehouse = await openWarehouse({ config, pool, env: KEY_ENV });
  const folder = await mkdtemp(join(tmpdir(), "scrapehouse-one-"));
  onTestFinished(async () => {
    await warehouse.close();
    await pool.end();
    await rm(folder, { recursive: true });
  });

  expect((await warehouse.run()).sources).toMatchObject([{ ok: 5 }, { ok: 11, errors: 1 }]);
  board.state.routes = {};
  expect((await warehouse.retryDeadLetters()).sources).toMatchObject([{ landed: 1, ok: 1 }]);
  await warehouse.replay({ extractor: "posting-v2", dryRun: true });
  await warehouse.replay({ extractor: "posting-v2", force: true });
  expect(await warehouse.listReplays()).toHaveLength(1);
  await warehouse.undoReplay();
  await warehouse.repair({ source: "shop" });
  await warehouse.explain(shopUrls(1)[0]);
  await Promise.all([warehouse.status(), warehouse.metrics(), warehouse.drift(), warehouse.verify()]);
  const pruned = await warehouse.prune({ now: new Date(Date.now() + 100 * 86_400_000), archive: folder });
  expect(pruned.partitions).toMatchObject([{ table: "scrape_raw", kept: null }]);
});
