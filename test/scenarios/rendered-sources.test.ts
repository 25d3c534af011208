import { expect, test } from "vitest";
import { browserEnv, browsersOf, browserTest, isRunning } from "../support/browser.js";
import { testProject } from "../support/command.js";
import { createDatabase } from "../support/database.js";
import { startServer } from "../support/server.js";
import { testWarehouse } from "../support/warehouse.js";

const extractors = {
  "job-v1": { kind: "job", fields: { title: "h1" } },
  "shop-v1": { kind: "price", fields: { price: "b" } },
};
const shell = (path) =>
  `<body><script>fetch("${path}").then((r) => r.text()).then((t) => document.body.innerHTML = t)</script>`;

/** Every page is a shell, which draws what `dataOf` gives for its path. */
const scriptedSite = (dataOf) =>
  startServer(async ({ url }, response) => {
    const body = url.startsWith("/data") ? await dataOf(url.slice(5)) : shell(`/data${url}`);
    response.writeHead(200, { "content-type": "text/html" }).end(body);
  });
const common = { markets: ["us"], robots: false, retry: { attempts: 1 } };
const shopAt = (url, render) => ({ ...common, extractor: "shop-v1", urls: [url], render });

browserTest("a board drawn by JavaScript reaches job_current, and an empty shell closes nothing", async () => {
  let links = `<a class="job" href="/job/1">One</a><a class="job" href="/job/2">Two</a>`;
  const site = await scriptedSite((path) => (path === "/list" ? links : `<h1>Baker ${path.at(-1)}</h1>`));
  const board = { list: `${site.url}/list`, link: "a.job", id: "/job/(\\d+)", render: { waitFor: "a.job" } };
  const jobs = { ...common, extractor: "job-v1", board };
  const { warehouse, rows, url } = await testWarehouse({ extractors, sources: { jobs } }, undefined, browserEnv);
  const current = () => rows("select posting_id, title, active from job_current order by 1");
  const both = ["1", "2"].map((id) => ({ posting_id: id, title: `Baker ${id}`, active: true }));
  await warehouse.run();
  expect(await current()).toEqual(both);

  links = "<p>Loading</p>";
  const later = await testWarehouse({ extractors, sources: { jobs: { ...jobs, timeoutMs: 2500 } } }, url, browserEnv);
  const { sources } = await later.warehouse.run({ acceptDelisting: true });
  expect(sources[0].status).toBe("failed");
  expect(await rows("select reason from dead_letter")).toEqual([{ reason: "not_rendered" }]);
  expect(await current()).toEqual(both);
  expect(browsersOf(process.pid)).toEqual([]);
});

browserTest("a strategy may click in the browser that a rendered list shares, and try renders too", async () => {
  const seen = new Set();
  const site = await scriptedSite((path) => {
    for (const pid of browsersOf(process.pid)) seen.add(pid);
    return path === "/list" ? `<button onclick="this.outerHTML = '<i>Cook</i>'">More</button>` : "<b>$5.00</b>";
  });
  const strategy = {
    async *scrape(context) {
      const title = await context.withPage(async (page) => {
        await page.goto(`${site.url}/list`);
        await page.click("button");
        return page.textContent("i");
      });
      yield { url: `${site.url}/job/1`, body: { title } };
    },
  };
  const sources = { jobs: { ...common, extractor: "job-v1", strategy }, shop: shopAt(site.url, { waitFor: "b" }) };
  const { warehouse, rows } = await testWarehouse({ extractors, sources }, undefined, browserEnv);
  await warehouse.run();
  expect(await rows("select title from job_current")).toEqual([{ title: "Cook" }]);
  expect(await rows("select raw_price from price_current")).toEqual([{ raw_price: "$5.00" }]);
  expect(seen.size).toBe(1);
  expect(JSON.stringify(await warehouse.try({ page: site.url, extractor: "shop-v1" }))).toContain("$5.00");
});

test("without a browser a rendered source says how to get one, and the others run", async () => {
  const site = await startServer((_, response) => response.end("<b>$5.00</b>"));
  const sources = { drawn: shopAt(site.url, true), plain: shopAt(site.url, false) };
  const { warehouse, rows } = await testWarehouse({ extractors, sources, browser: { path: "no-such-browser" } });
  const [drawn] = (await warehouse.run()).sources;
  expect(drawn.failure).toMatchObject({ code: "no_browser", message: expect.stringContaining("Install Chromium") });
  expect(await rows("select source from price_current")).toEqual([{ source: "plain" }]);
});

browserTest.each([
  ["SIGTERM", [{ count: 1 }]],
  ["SIGKILL", [{ count: 0 }]],
])("no browser outlives a run that gets %s", async (signal, landed) => {
  let browsers = [];
  const site = await scriptedSite(() => {
    browsers = browsersOf(command.child.pid);
    command.child.kill(signal);
    return "<b>$5.00</b>";
  });
  const config = { extractors, sources: { shop: shopAt(site.url, true) } };
  const url = await createDatabase();
  const command = testProject({ "scrapehouse.config.json": config }, { DATABASE_URL: url }).start("run");
  await command.finished;
  expect(browsers).toHaveLength(1);
  await expect.poll(() => isRunning(browsers[0]), { timeout: 20_000 }).toBe(false);
  const { rows } = await testWarehouse(config, url);
  expect(await rows("select count(*)::int from scrape_raw")).toEqual(landed);
});
