import { openWarehouse } from "../dist/index.js";
import { realPages } from "./support/data-folder.js";
import { count, ensure, type Figure, query, type Workbench } from "./support/workbench.js";

/** All that `scrape_raw` takes for the real pages, each stored once: heap, TOAST and indexes. */
export async function benchDisk(bench: Workbench): Promise<Figure[]> {
  const pages = realPages();
  const url = await bench.database();
  const warehouse = await openWarehouse({
    config: {
      extractors: { "product-v1": { kind: "price" } },
      sources: { shop: { extractor: "product-v1", markets: ["us"] } },
    },
    env: { DATABASE_URL: url },
  });
  await warehouse.land("shop", pages);
  for (const page of pages) {
    ensure(page.body.equals((await warehouse.storedResponse(page.url)).body), true, `${page.url} read back whole`);
  }
  await warehouse.close();
  ensure(await count(url, "scrape_raw"), pages.length, "pages landed");
  const [size] = await query<{ bytes: string }>(
    url,
    "select sum(pg_total_relation_size(relid)) as bytes from pg_partition_tree('scrape_raw')",
  );
  await bench.drop(url);
  const [storedMb, pagesMb] = [Number(size?.bytes) / 1e6, pages.reduce((sum, { body }) => sum + body.length, 0) / 1e6];
  return [
    {
      work: `disk for ${pages.length} real pages`,
      ours: `${storedMb.toFixed(1)} MB`,
      baseline: `their bytes: ${pagesMb.toFixed(1)}`,
      ratio: pagesMb / storedMb,
      target: 5,
    },
  ];
}
