// Usage: node crawlee-crawl.mjs FOLDER JOB
// The baseline of `run`: Crawlee, as installed in FOLDER, reads the fields of each page and stores nothing.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [folder, job] = process.argv.slice(2);
const { CheerioCrawler, Configuration, LogLevel, log } = createRequire(join(folder, "package.json"))(
  "@crawlee/cheerio",
);
const { urls, selectors, concurrency } = JSON.parse(readFileSync(job, "utf8"));

log.setLevel(LogLevel.OFF);
const counts = { pages: 0, characters: 0 };
const crawler = new CheerioCrawler(
  {
    minConcurrency: concurrency,
    maxConcurrency: concurrency,
    requestHandler({ $ }) {
      for (const selector of selectors) counts.characters += $(selector).first().text().length;
      counts.pages++;
    },
  },
  new Configuration({ persistStorage: false }),
);
await crawler.run(urls);
console.log(JSON.stringify(counts));
