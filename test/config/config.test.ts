import { join } from "node:path";
import { expect, test } from "vitest";
import { checkConfig } from "../../src/config/config.js";
import { loadConfig } from "../../src/config/load-config.js";
import { pinAt } from "../../src/config/pins.js";
import { testProject } from "../support/command.js";

const extractors = {
  "product-v3": { kind: "price", fields: { price: ".price" } },
  "product-v4": { kind: "price", fields: { price: ".amount" } },
  "posting-v1": { kind: "job" },
};
const shop = { extractor: "product-v3", markets: ["us"] };
const check = (config: object) => checkConfig(config, { folder: "/project" });
const withSource = (source: object) => ({ extractors, sources: { shop: { ...shop, ...source } } });
const withExtractor = (extractor: object) => ({ extractors: { "product-v1": { kind: "price", ...extractor } } });

test("defaults are filled in, markets are stored in lower case, and paths are relative to the file", () => {
  const config = check(withSource({ markets: ["DE", "uk", "de"], urls: "./lists/urls.csv" }));
  expect(config.schema).toBe("public");
  expect(config.sources.get("shop")).toMatchObject({
    kind: "price",
    markets: ["de", "gb"],
    urls: "/project/lists/urls.csv",
    retry: { attempts: 3, delayMs: 1000 },
    window: "day",
    robots: true,
  });
});

test("a dated pin includes the whole of its last window", () => {
  const extractor = [{ use: "product-v3", until: "2026-03-13" }, { use: "product-v4" }];
  const pins = check(withSource({ extractor })).sources.get("shop")?.pins ?? [];
  expect(pinAt(pins, new Date("2026-03-13T23:00Z")).name).toBe("product-v3");
  expect(pinAt(pins, new Date("2026-03-14T00:00Z")).name).toBe("product-v4");
});

test.each([
  [{ sourcs: {} }, 'sourcs: there is no setting "sourcs". Did you mean "sources"?'],
  [
    withSource({ concurency: 2 }),
    'sources.shop.concurency: there is no setting "concurency". Did you mean "concurrency"?',
  ],
  [
    withSource({ retry: { atempts: 2 } }),
    'sources.shop.retry.atempts: there is no setting "atempts". Did you mean "attempts"?',
  ],
  [
    withSource({ extractor: "prodcut-v4" }),
    'sources.shop.extractor: there is no extractor "prodcut-v4". Did you mean "product-v4"?',
  ],
  [withSource({ markets: ["us", "dee"] }), /sources\.shop\.markets\[1\]: there is no market "dee"\. .*"de"/],
  [withSource({ markets: undefined }), "sources.shop.markets: this is required. Give a list."],
  [withSource({ markets: [] }), "sources.shop.markets: this list must not be empty."],
  [withSource({ concurrency: "8" }), "sources.shop.concurrency: this must be a number, not a string."],
  [withSource({ concurrency: 0 }), "sources.shop.concurrency: this must be at least 1."],
  [withSource({ urls: ["shop.example/p/1"] }), 'sources.shop.urls[0]: "shop.example/p/1" is not a URL'],
  [
    withSource({ urls: [{ url: "https://shop.example/", market: "xx" }] }),
    'sources.shop.urls[0].market: there is no market "xx"',
  ],
  [withSource({ urls: "https://shop.example/p/1" }), 'write a list: ["https://shop.example/p/1"]'],
  [withSource({ window: "hourly" }), 'sources.shop.window: "hourly" is not allowed here. Did you mean "hour"?'],
  [withSource({ timeZone: "Berlin" }), 'sources.shop.timeZone: there is no time zone "Berlin"'],
  [withSource({ extractor: [{ use: "product-v3" }, { use: "product-v4" }] }), "every entry but the last needs `until`"],
  [
    withSource({ extractor: [{ use: "product-v3", until: "13.03.2026" }, { use: "product-v4" }] }),
    'extractor[0].until: "13.03.2026" is not a window',
  ],
  [
    withSource({ extractor: [{ use: "posting-v1", until: "2026-03-13" }, { use: "product-v4" }] }),
    "must be of one kind",
  ],
  [
    withExtractor({ kind: "prices" }),
    'extractors.product-v1.kind: "prices" is not allowed here. Did you mean "price"?',
  ],
  [
    withExtractor({ fields: { price: "div[" } }),
    'extractors.product-v1.fields.price: "div[" is not a valid CSS selector',
  ],
  [withExtractor({ fields: { price: [".a", "b::text"] } }), "extractors.product-v1.fields.price[1]: "],
  [withExtractor({ fields: { pirce: ".p" } }), 'there is no price field "pirce". Did you mean "price"?'],
  [
    withExtractor({ fields: { stars: { rule: ".s", type: "numbr" } } }),
    'fields.stars.type: "numbr" is not allowed here. Did you mean "number"?',
  ],
  [withExtractor({ items: "li", fields: { price: ".p" } }), "`items` needs a `key` field"],
  [{ extractors: { product: { kind: "price" } } }, 'Call it "product-v1"'],
  [{ database: "mysql://me:hunter2@host/db" }, /^database: write "local", or a URL that starts with postgres:\/\/\.$/],
])("a fault is named by its path, with the way out: %#", (config, message) => {
  expect(() => check(config)).toThrow(message);
});

test("every fault is reported at once", () => {
  expect(() => check(withSource({ concurency: 1, robot: false }))).toThrow(/concurency.*\n.*robot:/);
});

test.each([
  [
    "ts",
    'import { defineConfig } from "scrapehouse";\nconst schema: string = "mine";\nexport default defineConfig({ schema });',
  ],
  ["mts", 'export default { schema: "mine" as string };'],
  ["js", 'export default { schema: "mine" };'],
  ["mjs", 'export default { schema: "mine" };'],
  ["json", '\ufeff{ "schema": "mine" }\r\n'],
])("a .%s file is found and loaded", async (ending, text) => {
  const { folder } = testProject({ [`scrapehouse.config.${ending}`]: text });
  expect(await loadConfig(folder)).toMatchObject({ schema: "mine", folder });
});

test.each([
  ["a.ts", "export default {\n  schema: 'x'\n  sources: {} };", /a\.ts could not be loaded: .*:3:/],
  [
    "b.ts",
    "const x = 1;\nexport default { schema: nowhere };",
    /b\.ts could not be loaded: line 2: nowhere is not defined/,
  ],
  ["c.ts", "export const config = {};", "no default export"],
  ["d.json", '{\n  "schema": "x",\n}', /d\.json could not be loaded: line 3/],
])("a file that does not load is named with its cause: %s", async (name, text, message) => {
  await expect(loadConfig(testProject({ [name]: text }).folder, name)).rejects.toThrow(message);
});

test("with --config, paths are relative to that file", async () => {
  const { folder } = testProject({ "conf/my.json": withSource({ urls: "urls.csv" }) });
  expect((await loadConfig(folder, "conf/my.json")).sources.get("shop")?.urls).toBe(join(folder, "conf/urls.csv"));
});
