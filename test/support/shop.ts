import type { ConfigInput } from "../../src/index.js";
import { type Handler, startServer } from "./server.js";

export const productPage = (id: string | number, price = `$${id}.99`) =>
  `<!doctype html><title>Lamp ${id}</title><h1>Lamp ${id}</h1><p class="price">${price}</p>`;

/** Serves `/p/<n>` at n.99 dollars. `special` may answer a page itself, by returning true. */
export async function startShop(special: Handler = () => false) {
  const server = await startServer((request, response) => {
    if (special(request, response) === true) return;
    const id = /^\/p\/(\d+)$/.exec(request.url ?? "")?.[1];
    response.writeHead(id ? 200 : 404, { "content-type": "text/html" }).end(id ? productPage(id) : "Not found");
  });
  return {
    ...server,
    urls: (count: number) => Array.from({ length: count }, (_, index) => `${server.url}/p/${index + 1}`),
    pageRequests: () => server.paths().filter((path) => path !== "/robots.txt"),
  };
}

type SourceInput = NonNullable<ConfigInput["sources"]>[string];

/** One source, `shop`, that reads those pages with `product-v1`. */
export function shopConfig(source: Partial<SourceInput> = {}) {
  return {
    extractors: { "product-v1": { kind: "price", fields: { title: "h1", price: ".price" } } },
    sources: { shop: { extractor: "product-v1", markets: ["us"], retry: { attempts: 2, delayMs: 1 }, ...source } },
  } satisfies ConfigInput;
}
