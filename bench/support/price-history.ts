import { hash } from "node:crypto";
import { closeSync, openSync, writeSync } from "node:fs";

const FIRST_NIGHT_MS = Date.UTC(2024, 0, 20);
const DAY_MS = 86_400_000;
const WORDS = "oak steel linen compact folding cordless classic outdoor lamp kettle shelf jacket drill rug".split(" ");

export interface Capture {
  url: string;
  market: string;
  fetched_at: string;
  http_status: number;
  body: object;
}

/** One night's capture of one product: about 500 bytes of JSON, with a price that moves now and then. */
function capture(product: number, night: number): Capture {
  const word = (index: number): string =>
    WORDS[(product * 7 + index * index + (product >> index)) % WORDS.length] ?? "";
  const words = (length: number): string => Array.from({ length }, (_, index) => word(index)).join(" ");
  const cents = 499 + ((product * 7919) % 250_000) + 10 * Math.floor((night + product) / 9);
  const [whole, fraction] = [String(Math.floor(cents / 100)), String(cents % 100).padStart(2, "0")];
  const isGerman = product % 2 === 1;
  const grouped = whole.replace(/(?=\d{3}$)\B/, isGerman ? "." : ",");
  return {
    url: `https://shop.example/products/${word(1)}-${word(2)}-${product}`,
    market: isGerman ? "de" : "us",
    fetched_at: new Date(FIRST_NIGHT_MS + night * DAY_MS + product * 900).toISOString(),
    http_status: 200,
    body: {
      title: `${words(5)} ${product}`,
      price: isGerman ? `${grouped},${fraction} €` : `$${grouped}.${fraction}`,
      sku: `SKU-${product}`,
      availability: "In stock",
      rating: (product % 41) / 10 + 1,
      description: words(40).slice(0, 200),
    },
  };
}

/** Writes a line for every product on every night, night by night as a scraper would have. */
export function writeHistory(path: string, products: number, nights: number, lineOf: (each: Capture) => string): void {
  const file = openSync(path, "w");
  for (let night = 0; night < nights; night++) {
    writeSync(file, Array.from({ length: products }, (_, product) => `${lineOf(capture(product, night))}\n`).join(""));
  }
  closeSync(file);
}

/** A row of a hand-made `scrape_raw`, hashes and all, in COPY's text format. No value here needs an escape. */
export function copyLine({ url, market, fetched_at, http_status, body }: Capture): string {
  const json = JSON.stringify(body);
  const jobId = hash("sha256", `${url}|${market}|${fetched_at.slice(0, 10)}`);
  return [jobId, url, market, fetched_at, http_status, json, hash("sha256", json), "product-v1"].join("\t");
}
