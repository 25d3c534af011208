import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { gzipSync } from "node:zlib";
import { count, ensure, type Figure, type Workbench } from "./support/workbench.js";

const [LIMIT_SECONDS, LIMIT_MB] = [15, 1024];
const MEGABYTE = Buffer.alloc(2 ** 20, " ");

/** Just under the largest body that lands. */
const filled = (piece: string): string => piece.repeat(Math.floor(5e7 / piece.length));

const PAGES: Record<string, (response: ServerResponse) => unknown> = {
  "a million nested tags": (response) => response.end("<div>".repeat(1e6)),
  "a gzip of 2 GB": (response) =>
    response.writeHead(200, { "content-encoding": "gzip" }).end(Buffer.concat(Array(2048).fill(gzipSync(MEGABYTE)))),
  "an endless response": (response) => response.on("drain", () => response.write(MEGABYTE)).write(MEGABYTE),
  "50 MB of tags": (response) => response.end(filled("<b>$1</b>")),
  "50 MB of words": (response) => response.end(`<h1>${filled("word ")}`),
  "50 MB of JSON": (response) => response.end(`[${filled("1.0,")}1]`),
};

/** A whole `run` of one page that is built to be slow, read without rules, against the limits that the manual states. */
export async function benchHostile(bench: Workbench): Promise<Figure[]> {
  const server = createServer(({ url = "" }, response) => PAGES[decodeURIComponent(url.slice(1))]?.(response));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  const figures: Figure[] = [];
  try {
    for (const work of Object.keys(PAGES)) {
      const urls = [`${origin}/${encodeURIComponent(work)}`];
      bench.write("scrapehouse.config.json", {
        extractors: { "anyshop-v1": { kind: "price" } },
        sources: { shop: { extractor: "anyshop-v1", markets: ["us"], urls, robots: false } },
      });
      const url = await bench.database();
      const { seconds, peakMb } = await bench.scrapehouse(url, "run");
      const refused = await count(url, "price_observation where parse_status <> 'ok'");
      ensure(refused + (await count(url, "dead_letter")), 1, `rows for ${work}`);
      await bench.drop(url);
      figures.push({
        work,
        ours: `${seconds.toFixed(1)} s, ${peakMb.toFixed(0)} MB`,
        baseline: `limits: ${LIMIT_SECONDS} s, ${LIMIT_MB} MB`,
        ratio: Math.max(seconds / LIMIT_SECONDS, peakMb / LIMIT_MB),
        target: 1,
        atMost: true,
      });
    }
  } finally {
    server.close().closeAllConnections();
  }
  return figures;
}
