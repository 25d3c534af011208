import { STATUS_CODES } from "node:http";
import { acceptLanguage } from "../../core/market.js";
import type { Reply } from "../../core/response.js";
import { describeBlock } from "../../extract/block-page.js";
import { type Fetcher, type FetchFailure, isFailure, type Target } from "../fetcher.js";
import { quote } from "../quote.js";
import { readWebUrl } from "../web-url.js";
import { exchange, type HttpRequest, type HttpResponse, headerOf } from "./exchange.js";
import { followRedirects, type SendHop, type Visit } from "./follow-redirects.js";
import { createNetwork, type NetworkOptions, type Reach } from "./network.js";
import { createPacer, type Pacer } from "./pacer.js";
import {
  giveUp,
  isPassing,
  isSetback,
  type RetryPolicy,
  readRetryAfterMs,
  type Setback,
  withRetries,
} from "./retry.js";
import { createRobots } from "./robots.js";

export interface DirectFetcherOptions extends NetworkOptions {
  /** The least gap between requests to one host. A longer Crawl-delay wins. */
  rateLimitMs: number;
  retry: RetryPolicy;
  robots: boolean;
  userAgent?: string | undefined;
  /** Sent to each target's own origin, never along a redirect to another. */
  headers?: Record<string, string> | undefined;
  pacer?: Pacer | undefined;
  /** A selector that only the site's block page matches. */
  blockedIf?: string | undefined;
}

const USER_AGENT = "scrapehouse/0.1";
const ACCEPT = "text/html,application/xhtml+xml,application/json;q=0.9,*/*;q=0.8";

/** Fetches pages from the sites themselves, politely. */
export function createDirectFetcher(options: DirectFetcherOptions): Fetcher {
  const { rateLimitMs, timeoutMs, pacer = createPacer() } = options;
  const { "user-agent": headerAgent, ...sourceHeaders } = withLowerCaseNames(options.headers);
  const userAgent = options.userAgent ?? headerAgent ?? USER_AGENT;
  const network = createNetwork(options);

  const robots = createRobots(userAgent, (url, reach, signal) => {
    const visit = { url, reach, headers: { "user-agent": userAgent, accept: "*/*" }, originHeaders: {} };
    const attempt = () => get(visit, (request, hopReach) => send(request, hopReach, rateLimitMs, signal));
    return withRetries<Arrival>(attempt, options.retry, signal);
  });

  async function send(request: HttpRequest, reach: Reach, gapMs: number, signal: AbortSignal | undefined) {
    await pacer.wait(request.url.hostname, gapMs, signal);
    return exchange(request, { dispatcher: network.dispatcher(reach), timeoutMs });
  }

  async function sendIfAllowed(request: HttpRequest, reach: Reach, signal: AbortSignal | undefined) {
    if (!options.robots) return send(request, reach, rateLimitMs, signal);
    const { url } = request;
    const rules = await robots(url, reach, signal);
    // The fetch of robots.txt has had retries of its own.
    if (isFailure(rules)) return giveUp(rules.reason, rules.detail);
    if (rules.allows(url)) return send(request, reach, Math.max(rateLimitMs, rules.crawlDelayMs), signal);
    return giveUp(
      "robots_disallowed",
      `${url.origin}/robots.txt disallows ${quote(url.pathname)}. If the site permits you, set robots: false.`,
    );
  }

  async function get(visit: Visit, sendHop: SendHop): Promise<Arrival | Setback> {
    const response = await followRedirects(visit, network, sendHop);
    return isSetback(response) || isAnswer(response.status) ? response : refusal(response);
  }

  const origins = new Map<string, "listed" | "linked">();

  /** A source's headers may hold a login. They go to the origins that the user listed, not to others that those link to. */
  function isOwnSite({ origin }: URL, { foundOn }: Target): boolean {
    if (foundOn === undefined) origins.set(origin, "listed");
    else if (!origins.has(origin) && readWebUrl(foundOn)?.origin !== origin) origins.set(origin, "linked");
    return origins.get(origin) !== "linked";
  }

  async function reachOf({ foundOn }: Target): Promise<Reach> {
    if (foundOn === undefined) return "anywhere";
    const page = readWebUrl(foundOn);
    return page ? network.reachFrom(page) : "public";
  }

  return {
    async fetch(target, signal, onWaste): Promise<Reply | FetchFailure> {
      const url = readWebUrl(target.url);
      if (!url) return { reason: "bad_url", detail: `${quote(target.url)} is not an http or https URL.` };
      const visit = {
        url,
        reach: await reachOf(target),
        headers: { "user-agent": userAgent, accept: ACCEPT, "accept-language": acceptLanguage(target.market) },
        originHeaders: { ...(isOwnSite(url, target) && sourceHeaders), ...withLowerCaseNames(target.headers) },
      };
      const attempt = async (): Promise<Reply | Setback> => {
        const arrival = await get(visit, (request, reach) => sendIfAllowed(request, reach, signal));
        const result = isSetback(arrival) ? arrival : unlessBlocked(replyOf(arrival), options.blockedIf);
        return { ...result, context: { ...target.context, ...result.context } };
      };
      const onRetry = (failure: FetchFailure) => (failure.reason === "blocked" ? onWaste?.(failure) : undefined);
      return withRetries<Reply>(attempt, options.retry, signal, onRetry);
    },
    close: () => network.close(),
  };
}

type Arrival = HttpResponse & { isRedirected: boolean };

/** That a page is gone is an answer too. */
function isAnswer(status: number): boolean {
  return (status >= 200 && status < 300) || status === 404 || status === 410;
}

function replyOf(response: Arrival): Reply {
  const [etag, lastModified] = [headerOf(response, "etag"), headerOf(response, "last-modified")];
  return {
    fetchedAt: response.receivedAt,
    httpStatus: response.status,
    contentType: headerOf(response, "content-type") ?? null,
    body: response.body,
    context: {
      ...(response.isRedirected && { finalUrl: response.url.href }),
      ...(etag && { etag }),
      ...(lastModified && { lastModified }),
    },
    credits: 0,
  };
}

function unlessBlocked(reply: Reply, blockedIf: string | undefined): Reply | Setback {
  const detail = reply.httpStatus < 300 ? describeBlock(reply, blockedIf) : undefined;
  return detail === undefined ? reply : { ...reply, reason: "blocked", detail, next: "retry" };
}

function refusal(response: Arrival): Setback {
  const { status, url } = response;
  return {
    ...replyOf(response),
    reason: `http_${status}`,
    detail: `${url.host} answered ${`${status} ${STATUS_CODES[status] ?? ""}`.trim()}.`,
    next: isPassing(status) ? "retry" : "give-up",
    retryAfterMs: readRetryAfterMs(headerOf(response, "retry-after"), response.receivedAt),
  };
}

export function withLowerCaseNames(headers: Record<string, string> = {}): Record<string, string> {
  return Object.fromEntries(Object.entries(headers).map(([name, value]) => [name.toLowerCase(), value]));
}
