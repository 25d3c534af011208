import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { testProject } from "../support/command.js";
import { postgresProgram } from "../support/database.js";
import { KEY, KEY_ENV, shopUrls, startProvider, WALL } from "../support/provider.js";
import { startServer } from "../support/server.js";
import { productPage, shopConfig, startShop } from "../support/shop.js";
import { testWarehouse } from "../support/warehouse.js";

const window = "2026-03-01";

test("a wall is kept as blocked, its credit is waste, and the retry wins", async () => {
  const provider = await startProvider({ special: ({ nth, relay }) => nth === 1 && relay(200, WALL) });
  const { warehouse, rows } = await testWarehouse(provider.config({ urls: shopUrls(1) }), undefined, KEY_ENV);
  expect((await warehouse.run({ window })).sources).toMatchObject([
    { landed: 1, errors: 0, credits: 2, creditsWasted: 1 },
  ]);
  expect(await rows("select reason, convert_from(body, 'utf8') as body, credits from dead_letter")).toEqual([
    { reason: "blocked", body: WALL, credits: 1 },
  ]);
  expect(await rows("select price_amount from price_observation")).toEqual([{ price_amount: "1.99" }]);
});

test("fetched directly, a page that matches blockedIf is retried and never lands", async () => {
  const shop = await startShop(({ url }, response) => url === "/p/2" && Boolean(response.end("<p id=queue>$0.01")));
  const { warehouse, rows } = await testWarehouse(shopConfig({ urls: shop.urls(2), blockedIf: "#queue" }));
  expect((await warehouse.run({ window })).sources).toMatchObject([{ landed: 1, errors: 1 }]);
  expect(shop.pageRequests()).toHaveLength(3);
  expect(await rows("select reason from dead_letter")).toEqual([{ reason: "blocked" }]);
});

test("what the provider extracts is typed, with fallbacks and machine notation", async () => {
  const replies = [
    { title: "Lamp", price: ["", "1.299,00 €"] },
    { price: null, price__or1: "12.500" },
    { price: null },
    { price: "" },
    { price: [] },
    {},
    { _blocked: "<p>Wait</p>" },
  ];
  const provider = await startProvider({ special: ({ id, send }) => send(200, replies[id - 1]) });
  const source = { urls: shopUrls(7), markets: ["de"], extractAt: "provider", blockedIf: "#queue" } as const;
  const fields = { title: "h1", price: [".price", "meta.p@content"] };
  const config = { ...provider.config(source), extractors: { "product-v1": { kind: "price", fields } } };
  const { warehouse, rows } = await testWarehouse(config, undefined, KEY_ENV);
  await warehouse.run({ window });

  expect(JSON.parse(provider.calls[0].params.extract_rules)).toEqual({
    title: { selector: "h1", output: "text" },
    price: { selector: ".price", output: "text" },
    price__or1: { selector: "meta.p", output: "@content" },
    _blocked: { selector: "#queue", output: "html" },
  });
  expect(await rows("select parse_status, price_amount::float8 from price_observation order by source_url")).toEqual([
    { parse_status: "ok", price_amount: 1299 },
    { parse_status: "ok", price_amount: 12.5 },
    ...Array(4).fill({ parse_status: "missing", price_amount: null }),
  ]);
  expect(await rows("select reason from dead_letter")).toEqual([{ reason: "blocked" }]);
  const [first, second] = await Promise.all(shopUrls(2).map((url) => warehouse.storedResponse(url, {})));
  expect(first.context).toMatchObject({ extractedAt: "provider" });
  expect(Buffer.from(first.body).toString()).toBe(JSON.stringify(replies[0]));
  expect(Buffer.from(second.body).toString()).toBe(JSON.stringify(replies[1]));
});

test("the key is in no dump, stored page, log or alert", async () => {
  const alerts: string[] = [];
  const hook = await startServer(async (request, response) => {
    alerts.push(Buffer.concat(await request.toArray()).toString());
    response.end();
  });
  const provider = await startProvider({
    special({ id, path, send, relay }) {
      if (id === 1) return relay(200, `${productPage(1)}<!-- ${path} -->`);
      if (id === 2) return true;
      return send([400, 500, 302, 401][id - 3], `Failed: ${path}`, {
        location: path,
        "content-type": `text/plain; for=${KEY}`,
      });
    },
  });
  const source = { urls: shopUrls(6), timeoutMs: 1000, concurrency: 1, retry: { attempts: 1 } };
  const config = { ...provider.config(source), alerts: { webhookEnv: "HOOK" } };
  const { warehouse, url, rows } = await testWarehouse(config);
  const project = testProject({ "scrapehouse.config.json": config }, { ...KEY_ENV, DATABASE_URL: url, HOOK: hook.url });
  const { code, stdout, stderr } = await project.run("run");
  expect(code).toBe(1);
  expect((await rows("select reason from dead_letter order by source_url")).map(({ reason }) => reason)).toEqual([
    "timeout",
    "http_400",
    "http_500",
    "http_302",
    "http_401",
  ]);

  const stored = await warehouse.storedResponse(shopUrls(1)[0], {});
  expect(stored.context).toEqual({ masked: true });
  const dump = execFileSync(postgresProgram("pg_dump"), [url], { maxBuffer: 2 ** 26 }).toString();
  for (const text of [dump, stdout + stderr, alerts.join(), Buffer.from(stored.body).toString()]) {
    expect(text).toContain("api_key=[masked]");
    for (const spelling of [KEY, Buffer.from(KEY).toString("hex")]) expect(text).not.toContain(spelling);
  }
});

test("through a provider, a listing is rendered with its own selector and never extracted", async () => {
  const provider = await startProvider({
    special: ({ url, relay }) => url.endsWith("/list") && relay(200, '<a href="/p/1">Lamp</a>'),
  });
  const board = { list: "https://shop.example/list", link: "a" };
  const config = provider.config({ board, extractAt: "provider", render: { waitFor: "a", details: false } });
  const { warehouse } = await testWarehouse(config, undefined, KEY_ENV);
  expect((await warehouse.run({ window })).sources).toMatchObject([{ landed: 1, credits: 2 }]);
  const asked = provider.calls.map(({ params }) => [
    params.render_js === "1",
    params.wait_for_css,
    "extract_rules" in params,
  ]);
  expect(asked).toEqual([
    [true, "a", false],
    [false, undefined, true],
  ]);
});
