import type { Source } from "../config/config.js";
import type { DeadLetter } from "../core/dead-letter.js";
import type { Target } from "../source/fetcher.js";
import { readUrlList } from "../source/url-list.js";

/** The pages that a source wants in one run. */
export interface Crawl {
  targets: AsyncIterable<Target | DeadLetter> | Iterable<Target | DeadLetter>;
  /** How many there are, if that is known beforehand. */
  total?: number | undefined;
  /** How many may be read ahead of the fetchers. */
  lookahead?: number | undefined;
}

export async function openCrawl({ name, urls = [], markets }: Source): Promise<Crawl> {
  const read = (): AsyncIterable<Target | DeadLetter> => readUrlList({ source: name, urls, markets });
  // Reading the list through once also finds a missing or unreadable file before any request is made.
  let total = 0;
  for await (const _ of read()) total++;
  return { targets: read(), total };
}
