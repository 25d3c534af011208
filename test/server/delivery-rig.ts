import type { ServerResponse } from "node:http";
import { onTestFinished } from "vitest";
import { startServer as serve } from "../../src/server/start-server.js";
import { startServer } from "../support/server.js";
import { testWarehouse } from "../support/warehouse.js";

export const KEY = "key-4f1d9a77c0be";
export const INGEST_TOKEN = "ingest-83b1e5d2";
export const WINDOW = "2026-03-01";
const PUBLIC_URL = "https://hooks.example/in";

export const pageUrl = (number: number) => `https://shop.example/p/${number}`;
export const page = (price = "$12.50") => `<html><body><h1>Teapot</h1><p class="price">${price}</p></body></html>`;

/** A provider that only takes jobs, a warehouse that submits to it, and the server. The test makes the callbacks. */
export async function deliveryRig({ pages = 3, provider = {}, source = {}, settings = {}, templatePath = "" } = {}) {
  const jobs: { url: string; callback: string; sent: Record<string, unknown> }[] = [];
  const hooks = {
    answer: async (_job: (typeof jobs)[number], response: ServerResponse): Promise<unknown> => response.end(),
  };
  const api = await startServer(async (request, response) => {
    const text = Buffer.concat(await request.toArray()).toString();
    const sent = text ? JSON.parse(text) : Object.fromEntries(new URL(request.url ?? "", api.url).searchParams);
    const callback = sent.webhook ?? sent.callback?.url ?? "";
    const job = { url: sent.url, callback: callback.replace("https://hooks.example", server.url), sent };
    jobs.push(job);
    await hooks.answer(job, response);
  });
  const account = { type: "shifter", apiKeyEnv: "KEY", baseUrl: api.url, delivery: { webhook: PUBLIC_URL } };
  const urls = Array.from({ length: pages }, (_, number) => pageUrl(number));
  const config = {
    providers: { main: { ...account, ...provider, ...(templatePath && { template: api.url + templatePath }) } },
    extractors: { "product-v1": { kind: "price", fields: { title: "h1", price: ".price" } } },
    sources: {
      shop: { extractor: "product-v1", markets: ["us"], urls, via: "main", retry: { delayMs: 1 }, ...source },
    },
    serve: { ingestTokenEnv: "INGEST_TOKEN" },
    ...settings,
  };
  const env = { KEY, INGEST_TOKEN };
  const opened = await testWarehouse(config as never, undefined, env);
  const onEvent = (event: never) => opened.events.push(event);
  const server = await serve(opened.warehouse, { host: "127.0.0.1", port: 0, env, onEvent });
  onTestFinished(() => server.close());

  return {
    ...opened,
    server,
    jobs,
    hooks,
    run: async (options = {}) => (await opened.warehouse.run({ window: WINDOW, ...options })).sources[0],
    counters: () =>
      opened.rows(
        "select seen, landed, duplicate, skipped, errors, credits, credits_wasted from scrape_run order by id",
      ),
    makeOverdue: () => opened.rows("update _delivery set expires_at = now()"),
  };
}

export async function post(url: string, body: BodyInit | AsyncIterable<Uint8Array>, headers = {}) {
  const init = { method: "POST", body, headers: { "content-type": "text/html", ...headers }, duplex: "half" };
  const response = await fetch(url, init as RequestInit);
  return { status: response.status, ...(await response.json()) };
}
