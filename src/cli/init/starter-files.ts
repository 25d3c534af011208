export const IGNORED = [".scrapehouse/", ".postgres/", "node_modules/", ".env"];

export function starterConfig(markets: readonly string[]): string {
  return `import { defineConfig } from "scrapehouse";

export default defineConfig({
  // A private PostgreSQL in .scrapehouse/, started when it is needed. DATABASE_URL overrides it.
  database: "local",

  extractors: {
    // With no fields, it finds the product and its price by itself.
    "product-v1": { kind: "price" },

    // If it misreads your shop, say where the values are, as a new version:
    //
    // "product-v2": {
    //   kind: "price",
    //   fields: { title: "h1", price: [".sale-price", ".price", "jsonld:offers.price"] },
    // },
    //
    // See what it reads:      scrapehouse try <url> --extractor product-v2 --stored
    // Mend the stored pages:  scrapehouse replay --extractor product-v2
  },

  sources: {
    shop: {
      extractor: "product-v1",
      // Countries, such as "de" or "fr-ca". A market sets Accept-Language, and how "1.299" and "$" are read.
      markets: [${markets.map((market) => JSON.stringify(market)).join(", ")}],
      urls: "./urls.csv",
      // The least gap between two requests to one host.
      rateLimitMs: 1000,
    },
  },
});
`;
}

export function starterUrlList(urls: readonly string[]): string {
  const help = `# The product pages to fetch, one URL a line. Each is fetched in every market of the source.
# To give a page one market or your own product id, use the columns url, market and ref:
#
# url,market,ref
# https://shop.example/p/42,de,A-42
`;
  const cell = (url: string): string => (/[",;]/.test(url) ? `"${url.replaceAll('"', '""')}"` : url);
  return urls.length === 0 ? help : `${help}url,market,ref\n${urls.map((url) => `${cell(url)},,\n`).join("")}`;
}
