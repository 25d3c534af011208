import { existsSync, readFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { gunzipSync } from "node:zlib";
import { readJsonLines } from "../accuracy/score.js";

/** The public data sets that docs/figures.md lists. They are not part of this repository. */
export function dataFolder(): string {
  const folder = resolve(process.env.SCRAPEHOUSE_DATA ?? "../shared/data");
  if (!existsSync(folder))
    throw new Error(`There is no ${folder}. Set SCRAPEHOUSE_DATA to the folder of the data sets.`);
  return folder;
}

export interface RealPage {
  url: string;
  market: string;
  body: Buffer;
}

export function realPages(): RealPage[] {
  const folder = join(dataFolder(), "products");
  return readJsonLines<{ file: string; url: string; market: string }>(join(folder, "truth.jsonl")).map(
    ({ file, url, market }) => ({
      url,
      market,
      body: gunzipSync(readFileSync(join(folder, file))),
    }),
  );
}

/** Five selectors and JSON-LD: what both sides of a comparison read from each page. */
export const FIELDS = {
  title: "h1",
  price: ["[itemprop=price]", ".price", "jsonld:offers.price"],
  sku: "[itemprop=sku]",
  availability: "[itemprop=availability]",
};

/** The same for cheerio, which is spared parsing the JSON-LD. */
export const SELECTORS = Object.values(FIELDS)
  .flat()
  .map((rule) => (rule.startsWith("jsonld:") ? 'script[type="application/ld+json"]' : rule));
