import type { DeadLetter } from "../../core/dead-letter.js";
import { jobId } from "../../core/job-id.js";
import { readMarket, suggestMarket } from "../../core/market.js";
import type { RawResponse } from "../../core/response.js";
import { readWindow, type WindowSize, windowOf } from "../../core/window.js";
import { quote } from "../quote.js";
import type { PlainRecord } from "./plain-record.js";
import { readInstant } from "./read-instant.js";

export interface FileResponse extends RawResponse {
  file: string;
  line: number;
}

export interface RecordOptions {
  source: string;
  /** The source's markets. If there is only one, a record need not name it. */
  markets: readonly string[];
  windowSize: WindowSize;
  /** Tells apart the items of one page, for records that are their own body. */
  keyOf?: ((record: unknown) => string | undefined) | undefined;
  now: Date;
}

const EARLIEST_MS = 788_918_400_000;
/** The clock of the machine that fetched may run a little ahead of ours. */
const CLOCK_SKEW_MS = 5 * 60_000;
const LONGEST_JOB_ID = 200;
const ABSOLUTE_URL = /^[a-z][a-z\d+.-]*:\/\/[^\0]+$/i;

/** Understands the fields of a backfill record. */
export function responseOf(record: PlainRecord, file: string, options: RecordOptions): FileResponse | DeadLetter {
  const { fields, line } = record;
  const { source, markets, now } = options;
  const givenUrl = given(fields.url) ?? given(fields.source_url);
  const url = typeof givenUrl === "string" ? givenUrl.trim() : "";
  const refuse = (reason: string, detail: string): DeadLetter => {
    return { source, reason, detail, file, line, body: record.bytes, ...(url && { url }) };
  };

  if (givenUrl === undefined) return refuse("no_url", 'The record has no "url" or "source_url".');
  if (!ABSOLUTE_URL.test(url)) return refuse("bad_url", `url: ${quote(givenUrl)} is not a whole URL, like https://….`);

  const givenTime = given(fields.fetched_at);
  if (givenTime === undefined) return refuse("no_fetched_at", 'The record has no "fetched_at".');
  const fetchedAt = readInstant(givenTime);
  const timeFault = fetchedAt ? rangeFault(fetchedAt, now) : "is not a time like 2026-03-01T14:30:00Z";
  if (!fetchedAt || timeFault) return refuse("bad_fetched_at", `fetched_at: ${quote(givenTime)} ${timeFault}.`);

  const givenMarket = given(fields.market) ?? (markets.length === 1 ? markets[0] : undefined);
  if (givenMarket === undefined) {
    return refuse("no_market", `The record has no "market", and the source has several: ${markets.join(", ")}.`);
  }
  const marketText = textOf(givenMarket);
  const market = markets.includes(marketText) ? marketText : readMarket(marketText);
  if (!market) return refuse("unknown_market", `${quote(givenMarket)} is not a market. ${suggestMarket(marketText)}`);

  const httpStatus = Number(textOf(given(fields.http_status) ?? 200));
  if (!Number.isInteger(httpStatus) || httpStatus < 100 || httpStatus > 599) {
    return refuse("bad_http_status", `http_status: ${quote(fields.http_status)} is not a number from 100 to 599.`);
  }

  const givenWindow = given(fields.window);
  const window = givenWindow === undefined ? windowOf(fetchedAt, options.windowSize) : textOf(givenWindow);
  if (givenWindow !== undefined) {
    const start = readWindow(window)?.start;
    const fault = start ? rangeFault(start, now) : "is not a window like 2026-03-01 or 2026-03-01T14";
    if (fault) return refuse("bad_window", `window: ${quote(givenWindow)} ${fault}.`);
  }

  const givenId = given(fields.job_id);
  if (givenId !== undefined && !isJobId(givenId)) {
    return refuse("bad_job_id", `job_id: ${quote(givenId)} is not a text of at most ${LONGEST_JOB_ID} characters.`);
  }

  const { body } = fields;
  const isText = typeof body === "string";
  const key = body === undefined && givenId === undefined ? options.keyOf?.(fields) : undefined;
  const version = given(fields.extractor_version);
  return {
    source,
    jobId: givenId ?? jobId(url, market, window, key),
    window,
    url,
    market,
    role: "page",
    fetchedAt,
    httpStatus,
    contentType: isText ? textOf(fields.content_type ?? "") || null : "application/json",
    body: isText ? Buffer.from(body) : (record.jsonBody ?? record.bytes),
    // The text was decoded once already, so the page's own label no longer describes its bytes.
    context: isText ? { charset: "utf-8" } : {},
    credits: 0,
    extractorVersion: version === undefined ? null : textOf(version),
    file,
    line,
  };
}

/** Exports write null or nothing where they have no value. */
function given(value: unknown): unknown {
  return value === null || value === "" ? undefined : value;
}

function textOf(value: unknown): string {
  return typeof value === "object" ? JSON.stringify(value) : String(value);
}

function isJobId(value: unknown): value is string {
  return typeof value === "string" && value.length <= LONGEST_JOB_ID && !value.includes("\0") && value.isWellFormed();
}

function rangeFault(instant: Date, now: Date): string | undefined {
  if (instant.getTime() < EARLIEST_MS) return "is before 1995";
  return instant.getTime() > now.getTime() + CLOCK_SKEW_MS ? "is in the future" : undefined;
}
