import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { connect } from "../db/open-database.js";
import { testProject } from "../support/command.js";
import { createDatabase } from "../support/database.js";
import { startServer } from "../support/server.js";
import { productPage } from "../support/shop.js";

const MEGABYTE = Buffer.alloc(2 ** 20, " ");
const HOSTILE = ["nested", "bomb", "endless"];

/** Each hostile page is served under its name. A `sitemap/` in front gives it a sitemap's root element. */
function startHostileSite() {
  // Gzip members may follow each other: two gigabytes in two megabytes.
  const bomb = Buffer.concat(Array(2048).fill(gzipSync(MEGABYTE)));
  return startServer(({ url = "" }, response) => {
    if (url.endsWith("/nested")) return response.end((url.includes("sitemap") ? "<urlset>" : "") + "<div>".repeat(1e6));
    if (url.endsWith("/bomb")) return response.writeHead(200, { "content-encoding": "gzip" }).end(bomb);
    if (url.endsWith("/endless")) return response.on("drain", () => response.write(MEGABYTE)).write(MEGABYTE);
    const entry = (name: string) => `<sitemap><loc>/sitemap/${name}</loc></sitemap>`;
    const pages = {
      "/list": [...HOSTILE, "1"].map((name) => `<a class=job href="/job/${name}">Welder</a>`).join(""),
      "/job/1": `<script type="application/ld+json">{"@type":"JobPosting","title":"Welder"}</script>`,
      "/index": `<sitemapindex>${[...HOSTILE, "good"].map(entry).join("")}</sitemapindex>`,
      "/sitemap/good": "<urlset><url><loc>/p/1</loc></url></urlset>",
    };
    response.end(pages[url] ?? productPage(1));
  });
}

async function runInSmallHeap(sources: Record<string, object>) {
  const env = { DATABASE_URL: await createDatabase(), NODE_OPTIONS: "--max-old-space-size=256" };
  const config = {
    extractors: {
      "rules-v1": { kind: "price", fields: { price: ".price" } },
      "auto-v1": { kind: "price" },
      "posting-v1": { kind: "job" },
    },
    sources: Object.fromEntries(
      Object.entries(sources).map(([name, source]) => [name, { markets: ["us"], robots: false, ...source }]),
    ),
  };
  const result = await testProject({ "scrapehouse.config.json": config }, env).run("run");
  const sql = await connect(env.DATABASE_URL);
  const rows = await sql(`
    select source || ' ' || regexp_replace(source_url, '.*/', '') || ': ' || outcome as line from (
      select source, source_url, concat_ws(' ', parse_status, parse_reason) as outcome from price_observation
      union all select source, source_url, concat_ws(' ', parse_status, parse_reason) from job_observation
      union all select source, source_url, 'dead ' || reason from dead_letter
    ) outcomes order by 1`);
  return { ...result, sql, outcomes: rows.map(({ line }) => line) };
}

test("a million nested tags, a bomb and an endless response cost a row each, and their neighbour lands", async () => {
  const site = await startHostileSite();
  const urls = [...HOSTILE, "1"].map((name) => `${site.url}/p/${name}`);
  const { code, outcomes } = await runInSmallHeap({
    auto: { extractor: "auto-v1", urls },
    board: { extractor: "posting-v1", board: { list: `${site.url}/list`, link: "a.job" } },
    rules: { extractor: "rules-v1", urls },
  });
  const wanted = ["1: ok", "bomb: dead too_large", "endless: dead too_large", "nested: unparseable too_deep"];
  expect(outcomes).toEqual(["auto", "board", "rules"].flatMap((source) => wanted.map((each) => `${source} ${each}`)));
  expect(code).toBe(3);
});

test("as a listing each fails its own pass, and as a sitemap each is one dead letter", async () => {
  const site = await startHostileSite();
  const board = (name: string) => ({ extractor: "posting-v1", board: { list: `${site.url}/${name}`, link: "a" } });
  const { outcomes, sql, stderr } = await runInSmallHeap({
    ...Object.fromEntries(HOSTILE.map((name) => [name, board(name)])),
    map: { extractor: "rules-v1", urls: { sitemap: `${site.url}/index` } },
  });
  expect(outcomes).toEqual([
    "bomb bomb: dead too_large",
    "endless endless: dead too_large",
    "map 1: ok",
    ...HOSTILE.toSorted().map((name) => `map ${name}: dead sitemap_failed`),
  ]);
  const failed = await sql("select source, error from scrape_run where status = 'failed' order by 1");
  expect(failed.map(({ source }) => source)).toEqual(HOSTILE.toSorted());
  expect(failed[2].error).toContain("nest more than");
  expect(await sql("select from listing_pass where outcome = 'complete'")).toEqual([]);
  expect(stderr).not.toContain("SCRAPEHOUSE_DEBUG");
});
