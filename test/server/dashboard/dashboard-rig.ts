import { onTestFinished } from "vitest";
import type { ConfigInput } from "../../../src/index.js";
import { startServer } from "../../../src/server/start-server.js";
import { testWarehouse } from "../../support/warehouse.js";

export const CONFIG = {
  extractors: {
    "product-v1": { kind: "price", fields: { title: "h1", price: ".price", sku: ".sku" } },
    "product-v2": { kind: "price", fields: { title: "h1", price: [".price", ".amount"], sku: ".sku" } },
    "posting-v1": { kind: "job", fields: { title: "h1", company: ".co", salary: ".pay", description: ".about" } },
  },
  sources: {
    shop: { extractor: "product-v1", markets: ["us", "de"] },
    board: { extractor: "posting-v1", markets: ["us"] },
  },
} satisfies ConfigInput;

export const escaped = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;");

export const night = (day: number) => new Date(Date.UTC(2026, 2, day, 2));

export function productPage({ id = 1, day = 1, market = "us", title = "", price = "$10.00", hook = "price" } = {}) {
  const body = `<h1>${escaped(title || `Lamp ${id}`)}</h1><i class="sku">L-${id}</i><p class="${hook}">${escaped(price)}</p>`;
  return { url: `https://shop.example/${market}/${id}`, market, fetchedAt: night(day), body };
}

/** A warehouse and its server. Call it inside a test. */
export async function dashboardRig(config: ConfigInput = CONFIG, databaseUrl?: string) {
  const opened = await testWarehouse(config, databaseUrl);
  const { warehouse, events } = opened;
  const server = await startServer(warehouse, {
    host: "127.0.0.1",
    port: 0,
    env: {},
    onEvent: (event) => events.push(event),
  });
  onTestFinished(() => server.close());
  return {
    ...opened,
    origin: server.url,
    async load(source: string, responses: Parameters<typeof warehouse.land>[1]) {
      await warehouse.land(source, responses);
      await warehouse.type();
    },
  };
}
