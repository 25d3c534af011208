import type { Page } from "playwright-core";
import { messageOf, ScrapehouseError } from "../../core/errors.js";
import { acceptLanguage } from "../../core/market.js";
import type { Reply } from "../../core/response.js";
import { describeBlock } from "../../extract/block-page.js";
import type { Fetcher, FetchFailure, Target } from "../fetcher.js";
import { type DirectFetcherOptions, withLowerCaseNames } from "../http/direct-fetcher.js";
import type { Visit } from "../http/follow-redirects.js";
import { isSetback, type Setback, tryAgain, withRetries } from "../http/retry.js";
import { unlessAborted } from "../http/unless-aborted.js";
import { quote } from "../quote.js";
import { readWebUrl } from "../web-url.js";
import { drawPage } from "./draw-page.js";
import { isHtml } from "./hand-over.js";
import type { SharedBrowser } from "./shared-browser.js";
import { asReply, type Download, SiteAccess } from "./site-access.js";
import { withTab } from "./with-tab.js";
import { LATE } from "./within.js";

export interface BrowserTarget extends Target {
  /** A strategy asked for it, but not as a page of its listing. */
  isDetail?: boolean;
}

export interface BrowserFetcherOptions extends DirectFetcherOptions {
  browser: SharedBrowser;
  /** Selectors to wait for: on the pages of a listing, and on all others. */
  listingWaitFor?: string | undefined;
  pageWaitFor?: string | undefined;
  /** False: only listings are rendered. */
  rendersPages?: boolean | undefined;
}

export interface PageLoan {
  market: string;
  foundOn?: string | undefined;
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
}

export interface BrowserFetcher extends Fetcher {
  withPage<T>(loan: PageLoan, use: (page: Page) => Promise<T>): Promise<T>;
}

const ACCEPT = "text/html,application/xhtml+xml,application/json;q=0.9,*/*;q=0.8";
/** After its waits are over, the time that a page has to give its DOM. */
const READ_MS = 5000;
const LOAN_MS = 300_000;

/**
 * Fetches pages as the direct fetcher does, and has the browser draw those that are HTML.
 * So every redirect is paced and checked, and what is no page arrives as its own bytes.
 */
export function createBrowserFetcher(options: BrowserFetcherOptions): BrowserFetcher {
  const { browser, timeoutMs, rendersPages = true } = options;
  const access = new SiteAccess(options);

  async function render(download: Download, visit: Visit, market: string, isListing: boolean) {
    const url = new URL(download.response.url);
    url.hash ||= visit.url.hash;
    const isPublic = (await Promise.all(download.hops.map((hop) => access.reachOf(hop.url.href)))).includes("public");
    const tabOptions = {
      market,
      download,
      reach: isPublic ? ("public" as const) : visit.reach,
      origin: visit.url.origin,
      headers: visit.originHeaders,
      timeoutMs: timeoutMs + Math.min(timeoutMs, READ_MS),
      // A page that has been downloaded is finished.
      signal: undefined,
    };
    const drawing = { url, isListing, timeoutMs, waitFor: isListing ? options.listingWaitFor : options.pageWaitFor };
    const late = tryAgain("timeout", `The page from ${url.host} was not drawn within ${timeoutMs} ms.`);
    try {
      const outcome = await withTab(browser, access, tabOptions, (tab) => drawPage(tab, drawing));
      return outcome === LATE ? late : outcome;
    } catch (error) {
      // A browser that cannot start is no fault of one page.
      if (error instanceof ScrapehouseError) throw error;
      if ((error as Error).name === "TimeoutError") return late;
      return tryAgain("browser_error", `The browser failed on the page: ${messageOf(error).split("\n")[0]}.`);
    }
  }

  async function attempt(target: BrowserTarget, visit: Visit, signal?: AbortSignal): Promise<Reply | Setback> {
    const download = await access.download(visit, signal);
    if (isSetback(download)) return download;
    const { response } = download;
    const isListing = Boolean(target.context?.isListing) && !target.isDetail;
    const sent = { ...asReply(response), context: { finalUrl: response.url.href } };
    const isDrawn = isHtml(response) && (isListing || rendersPages);
    const outcome = isDrawn ? await render(download, visit, target.market, isListing) : sent;
    // What the site sent is kept with the failure, if nothing was drawn.
    const reply = { ...sent, ...outcome };
    const detail = outcome.body && reply.httpStatus < 300 ? describeBlock(reply, options.blockedIf) : undefined;
    return detail === undefined ? reply : { ...reply, ...tryAgain("blocked", detail) };
  }

  return {
    async fetch(target: BrowserTarget, signal, onWaste): Promise<Reply | FetchFailure> {
      const url = readWebUrl(target.url);
      if (!url) return { reason: "bad_url", detail: `${quote(target.url)} is not an http or https URL.` };
      // That a shell is unchanged says nothing of what it draws.
      const { "if-none-match": _, "if-modified-since": __, ...own } = withLowerCaseNames(target.headers);
      const headers = {
        "user-agent": access.userAgent,
        accept: ACCEPT,
        "accept-language": acceptLanguage(target.market),
      };
      const reach = await access.reachOf(target.foundOn);
      const visit = { url, reach, headers, originHeaders: { ...access.headers, ...own } };
      return withRetries<Reply>(
        () => attempt(target, visit, signal).then((result) => withContextOf(target, url, result)),
        options.retry,
        signal,
        (failure) => (failure.reason === "blocked" ? onWaste?.(failure) : undefined),
      );
    },

    async withPage({ market, foundOn, signal, timeoutMs = LOAN_MS }, use) {
      const tabOptions = { market, signal, timeoutMs, headers: access.headers, reach: await access.reachOf(foundOn) };
      const outcome = await withTab(browser, access, tabOptions, (tab) =>
        unlessAborted(use(tab.page), signal).catch((cause) => {
          throw tab.refusal ? new ScrapehouseError(tab.refusal.reason, tab.refusal.detail, { cause }) : cause;
        }),
      );
      if (outcome !== LATE) return outcome;
      throw new ScrapehouseError("timeout", `withPage did not end within ${timeoutMs} ms.`, {
        remedy: "If it needs longer, give it { timeoutMs }.",
      });
    },

    close: () => access.network.close(),
  };
}

function withContextOf<T extends Partial<Reply>>(target: Target, url: URL, result: T): T {
  const { finalUrl = url.href, ...learned } = result.context ?? {};
  return { ...result, context: { ...target.context, ...learned, ...(finalUrl !== url.href && { finalUrl }) } };
}
