import { readFile } from "node:fs/promises";
import { pathToFileURL } from "node:url";
import { gunzipSync } from "node:zlib";
import { type Config, extractorNamed, type Source, sourceNamed } from "../config/config.js";
import { familyOf } from "../config/extractor-name.js";
import { codeOf, messageOf, ScrapehouseError, UsageError } from "../core/errors.js";
import { jobId } from "../core/job-id.js";
import { readMarket, suggestMarket } from "../core/market.js";
import type { JobReading, Kind, PriceReading } from "../core/reading.js";
import { MAX_BODY_BYTES, type RawResponse, type Reply } from "../core/response.js";
import { windowOf } from "../core/window.js";
import { isFailure } from "../source/fetcher.js";
import { openFetcher } from "./open-fetcher.js";

export interface TryOptions {
  /** A URL to fetch, the path of a saved page, or a response, such as a stored one. */
  page: string | RawResponse;
  extractor: string;
  /** Default: the first market of the source. */
  market?: string | undefined;
  /** Lends its settings. Default: the first that uses the extractor's family. */
  source?: string | undefined;
}

export interface Trial {
  url: string;
  market: string;
  httpStatus: number;
  extractor: string;
  kind: Kind;
  readings: PriceReading[] | JobReading[];
}

/** Shows what an extractor reads from one page. It needs no database and stores nothing. */
export async function tryExtractor(config: Config, options: TryOptions): Promise<Trial> {
  const extractor = extractorNamed(config, options.extractor);
  const { page } = options;
  const source =
    options.source === undefined
      ? sourceOfFamily(config, options.extractor, typeof page === "string" ? undefined : page.source)
      : sourceNamed(config, options.source);
  const market = marketOf(options.market ?? (typeof page === "string" ? source?.markets[0] : page.market));
  const response = typeof page === "string" ? await obtain(page, market, source) : { ...page, market };
  const { readResponse } = await import("../observe/read/read-response.js");
  const readings = readResponse(response, extractor, {
    timeZone: source?.timeZone,
    defaults: source?.defaults ?? {},
  });
  return {
    url: response.url,
    market,
    httpStatus: response.httpStatus,
    extractor: options.extractor,
    kind: extractor.kind,
    readings,
  };
}

function sourceOfFamily(config: Config, extractor: string, preferred = ""): Source | undefined {
  const usesFamily = ({ pins }: Source): boolean => pins.some(({ name }) => familyOf(name) === familyOf(extractor));
  return config.sources.get(preferred) ?? [...config.sources.values()].find(usesFamily);
}

function marketOf(named: string | undefined): string {
  if (named === undefined) {
    throw new UsageError("no_market", "No source uses this extractor, so its market is unknown.", {
      remedy: "Add --market, such as --market us.",
    });
  }
  const market = readMarket(named);
  if (!market)
    throw new UsageError("unknown_market", `--market: there is no market "${named}".`, {
      remedy: suggestMarket(named),
    });
  return market;
}

async function obtain(page: string, market: string, source: Source | undefined): Promise<RawResponse> {
  const isUrl = /^https?:\/\//i.test(page);
  const url = isUrl ? page : pathToFileURL(page).href;
  const reply = isUrl ? await fetchOnce(url, market, source) : await readSaved(page);
  const window = windowOf(reply.fetchedAt);
  return {
    ...reply,
    source: source?.name ?? "",
    jobId: jobId(url, market, window),
    window,
    url,
    market,
    role: "page",
    extractorVersion: null,
  };
}

async function fetchOnce(url: string, market: string, source: Source | undefined): Promise<Reply> {
  const fetcher = await openFetcher({ robots: true, ...source, retry: { attempts: 1, delayMs: 0 } });
  try {
    const outcome = await fetcher.fetch({ url, market });
    if (isFailure(outcome))
      throw new ScrapehouseError(outcome.reason, `${url} could not be fetched: ${outcome.detail}`);
    return outcome;
  } finally {
    await fetcher.close();
  }
}

async function readSaved(path: string): Promise<Reply> {
  try {
    const bytes = await readFile(path);
    const body =
      bytes[0] === 0x1f && bytes[1] === 0x8b ? gunzipSync(bytes, { maxOutputLength: MAX_BODY_BYTES }) : bytes;
    return { fetchedAt: new Date(), httpStatus: 200, contentType: null, body, context: {}, credits: 0 };
  } catch (cause) {
    const problem =
      codeOf(cause) === "ENOENT" ? `There is no file ${path}.` : `${path} cannot be read: ${messageOf(cause)}.`;
    throw new UsageError("no_file", problem, {
      cause,
      remedy: "Give the path of a saved page, or a URL that starts with https://.",
    });
  }
}
