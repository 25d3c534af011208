import { expect, test } from "vitest";
import { testProject } from "../support/command.js";
import { testWarehouse } from "../support/warehouse.js";
import { extractors, history, loaded, night, shopConfig } from "./shop.js";

const pasted = (line) => new Function(`return { ${line} }.extractor`)();

test.each([
  [2, "applied"],
  [3, "refused"],
])("a replay that breaks %i of 100 ok rows is %s", async (broken, status) => {
  const pages = [...night(1, "price", broken), ...night(1, "price amount", 100).slice(broken)];
  const { warehouse } = await loaded(shopConfig(), pages);
  expect((await warehouse.replay({ extractor: "product-v3" })).sources).toMatchObject([{ status }]);
});

test("a refusal holds back only its own source and exits with 3, until it is forced", async () => {
  const config = shopConfig("product-v1", {}, ["new", "old"]);
  const { warehouse, url, versions } = await loaded(config, night(2, "amount"));
  await warehouse.land("old", night(1, "price"));
  const project = testProject({ "scrapehouse.config.json": config }, { DATABASE_URL: url });
  const refused = await project.call("replay", "--extractor", "product-v3");
  expect(refused.code).toBe(3);
  expect(refused.stdout).toContain("--since 2026-03-02");
  expect(await versions()).toEqual(["v3", "v1", "v1"]);
  expect((await project.call("replay", "--extractor", "product-v3", "--force")).code).toBe(0);
  expect(await versions()).toEqual(["v3", "v3", "v3"]);
  expect(await warehouse.listReplays()).toMatchObject([
    { source: "old", forced: true },
    { source: "new", forced: false },
  ]);
});

test.each(["product-v1", "product-v3"])("the dated pin that is offered works, where %s is pinned", async (pinned) => {
  const { url, versions } = await loaded();
  const { warehouse } = await testWarehouse(shopConfig(pinned), url);
  const [{ refusal }] = (await warehouse.replay({ extractor: "product-v3" })).sources;
  expect(refusal).toEqual({
    broken: 6,
    okBefore: 6,
    safeSince: "2026-04-01",
    datedPin: 'extractor: [{ use: "product-v1", until: "2026-03-31" }, { use: "product-v3" }]',
  });
  const dated = await testWarehouse(shopConfig(pasted(refusal.datedPin)), url);
  expect((await dated.warehouse.replay({ extractor: "product-v3" })).sources).toMatchObject([
    { status: "applied", configLine: null },
  ]);
  expect(await versions()).toEqual(["v1", "v1", "v3", "v3"]);
  expect((await dated.warehouse.replay()).sources).toMatchObject([{ status: "unchanged" }]);
});

test("hourly windows get an hourly pin, which since gives too", async () => {
  const config = shopConfig();
  config.sources.shop.window = "hour";
  const pages = history.map((page, n) => ({ ...page, fetchedAt: new Date(Date.UTC(2026, 2, 1, n)) }));
  const { warehouse } = await loaded(config, pages);
  const [{ refusal }] = (await warehouse.replay({ extractor: "product-v3" })).sources;
  expect(refusal.safeSince).toBe("2026-03-01T06");
  expect(pasted(refusal.datedPin)).toEqual([{ use: "product-v1", until: "2026-03-01T05" }, { use: "product-v3" }]);
  expect((await warehouse.replay({ extractor: "product-v3", since: refusal.safeSince })).sources).toMatchObject([
    { status: "applied", rewritten: 6, configLine: refusal.datedPin },
  ]);
});

test("no pin is offered that names an extractor which is no longer defined", async () => {
  const { url } = await loaded();
  const config = { ...shopConfig("product-v3"), extractors: { "product-v3": extractors["product-v3"] } };
  const { warehouse } = await testWarehouse(config, url);
  expect((await warehouse.replay()).sources[0].refusal).toEqual({ broken: 6, okBefore: 6, safeSince: "2026-04-01" });
});

test("an extractor that reads no layout has no safe window", async () => {
  const { warehouse } = await loaded(
    shopConfig("product-v1", { "product-v4": { kind: "price", fields: { price: "b" } } }),
  );
  expect((await warehouse.replay({ extractor: "product-v4" })).sources[0].refusal).toEqual({ broken: 6, okBefore: 6 });
});
