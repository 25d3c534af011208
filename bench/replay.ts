import { load } from "cheerio";
import { type ConfigInput, openWarehouse } from "../dist/index.js";
import { FIELDS, type RealPage, realPages, SELECTORS } from "./support/data-folder.js";
import { ensure, type Figure, median, ROUNDS, scaled, type Timing, type Workbench } from "./support/workbench.js";

const [FEW_NIGHTS, MANY_NIGHTS] = [scaled(5), scaled(5) * 10];

const config = {
  extractors: {
    "product-v1": { kind: "price", fields: { title: "title", price: "[itemprop=price]" } },
    "product-v2": { kind: "price", fields: FIELDS },
  },
  sources: { shop: { extractor: "product-v1", markets: ["us"] } },
} satisfies ConfigInput;

/** The whole `replay` command, from stored pages to applied rows, against a `cheerio.load` loop over pages in memory. */
export async function benchReplay(bench: Workbench): Promise<Figure[]> {
  const pages = realPages();
  bench.write("scrapehouse.config.json", config);
  const [few, many] = [await history(bench, pages, FEW_NIGHTS), await history(bench, pages, MANY_NIGHTS)];
  const replay = async (url: string, nights: number): Promise<Timing> => {
    const timing = await bench.scrapehouse(url, "replay", "--extractor", "product-v2", "--force");
    ensure(JSON.parse(timing.stdout).sources[0].rewritten, nights * pages.length, "pages rewritten");
    await bench.scrapehouse(url, "replay", "--undo");
    return timing;
  };
  const rounds = [];
  for (let round = 0; round < ROUNDS; round++) {
    rounds.push({
      plain: cheerioRate(pages),
      few: await replay(few, FEW_NIGHTS),
      many: await replay(many, MANY_NIGHTS),
    });
  }
  await Promise.all([bench.drop(few), bench.drop(many)]);
  const count = pages.length * MANY_NIGHTS;
  const [rate, plain] = [
    count / median(rounds.map(({ many }) => many.seconds)),
    median(rounds.map(({ plain }) => plain)),
  ];
  const [fewMb, manyMb] = [median(rounds.map(({ few }) => few.peakMb)), median(rounds.map(({ many }) => many.peakMb))];
  return [
    {
      work: `replay of ${count} real pages`,
      ours: `${rate.toFixed(0)} pages/s`,
      baseline: `cheerio.load: ${plain.toFixed(1)}`,
      ratio: rate / plain,
      target: 10,
    },
    {
      work: "its peak memory",
      ours: `${manyMb.toFixed(0)} MB`,
      baseline: `a tenth of the pages: ${fewMb.toFixed(0)}`,
      ratio: manyMb / fewMb,
      target: 1.3,
      atMost: true,
    },
  ];
}

async function history(bench: Workbench, pages: RealPage[], nights: number): Promise<string> {
  const url = await bench.database();
  const warehouse = await openWarehouse({ config, env: { DATABASE_URL: url } });
  for (let night = 1; night <= nights; night++) {
    await warehouse.land(
      "shop",
      pages.map((page) => ({ ...page, fetchedAt: new Date(Date.UTC(2025, 0, night)) })),
    );
  }
  await warehouse.type();
  await warehouse.close();
  return url;
}

function cheerioRate(pages: RealPage[]): number {
  const began = performance.now();
  for (const { body } of pages) {
    const $ = load(body.toString());
    for (const selector of SELECTORS) $(selector).first().text();
  }
  return pages.length / ((performance.now() - began) / 1000);
}
