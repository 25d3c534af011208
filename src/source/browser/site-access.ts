import { STATUS_CODES } from "node:http";
import type { Reply } from "../../core/response.js";
import { isFailure } from "../fetcher.js";
import { type DirectFetcherOptions, withLowerCaseNames } from "../http/direct-fetcher.js";
import { exchange, type HttpRequest, type HttpResponse, headerOf } from "../http/exchange.js";
import { followRedirects, type SendHop, type Visit } from "../http/follow-redirects.js";
import { createNetwork, type Network, type Reach } from "../http/network.js";
import { createPacer, type Pacer } from "../http/pacer.js";
import { giveUp, isPassing, isSetback, readRetryAfterMs, type Setback, withRetries } from "../http/retry.js";
import { createRobots, type Robots } from "../http/robots.js";
import { quote } from "../quote.js";
import { readWebUrl } from "../web-url.js";

/** A page as the site sent it, with every response on the way there, whose cookies the browser needs. */
export interface Download {
  response: HttpResponse;
  hops: HttpResponse[];
}

/** One source's manners towards the sites that it renders: robots.txt, the gaps between pages, and its headers. */
export class SiteAccess {
  readonly options: DirectFetcherOptions;
  readonly network: Network;
  readonly userAgent: string;
  /** For a page's own origin only. */
  readonly headers: Record<string, string>;
  readonly #pacer: Pacer;
  readonly #robots: Robots;

  constructor(options: DirectFetcherOptions) {
    const { "user-agent": headerAgent, ...headers } = withLowerCaseNames(options.headers);
    this.options = options;
    this.headers = headers;
    // Scripts look for "Mozilla"; robots.txt is matched against the name after "compatible".
    this.userAgent = options.userAgent ?? headerAgent ?? "Mozilla/5.0 (compatible; scrapehouse/0.1)";
    this.network = createNetwork(options);
    this.#pacer = options.pacer ?? createPacer();
    this.#robots = createRobots(this.userAgent, (url, reach, signal) => {
      const visit = { url, reach, headers: { "user-agent": this.userAgent, accept: "*/*" }, originHeaders: {} };
      const paced: SendHop = async (request, hopReach) => {
        await this.#pacer.wait(request.url.hostname, options.rateLimitMs, signal);
        return this.send(request, hopReach);
      };
      return withRetries<HttpResponse>(() => this.#follow(visit, paced), options.retry, signal);
    });
  }

  async reachOf(foundOn: string | undefined): Promise<Reach> {
    const page = readWebUrl(foundOn ?? "");
    return page ? this.network.reachFrom(page) : foundOn === undefined ? "anywhere" : "public";
  }

  /** Waits for a page's turn, or says why it may not be requested. */
  async admit(url: URL, reach: Reach, signal: AbortSignal | undefined): Promise<Setback | undefined> {
    const rules = this.options.robots ? await this.#robots(url, reach, signal) : undefined;
    if (rules && isFailure(rules)) return giveUp(rules.reason, rules.detail);
    if (rules?.allows(url) === false) {
      const problem = `${url.origin}/robots.txt disallows ${quote(url.pathname)}.`;
      return giveUp("robots_disallowed", `${problem} If the site permits you, set robots: false.`);
    }
    await this.#pacer.wait(url.hostname, Math.max(this.options.rateLimitMs, rules?.crawlDelayMs ?? 0), signal);
    return undefined;
  }

  send(request: HttpRequest, reach: Reach): Promise<HttpResponse | Setback> {
    return exchange(request, { dispatcher: this.network.dispatcher(reach), timeoutMs: this.options.timeoutMs });
  }

  async download(visit: Visit, signal: AbortSignal | undefined): Promise<Download | Setback> {
    const hops: HttpResponse[] = [];
    const response = await this.#follow(visit, async (request, reach) => {
      const hop = (await this.admit(request.url, reach, signal)) ?? (await this.send(request, reach));
      if (!isSetback(hop)) hops.push(hop);
      return hop;
    });
    return isSetback(response) ? response : { response, hops };
  }

  async #follow(visit: Visit, send: SendHop): Promise<HttpResponse | Setback> {
    const response = await followRedirects(visit, this.network, send);
    return isSetback(response) ? response : (refusalIn(response) ?? response);
  }
}

/** The site's validators are left out: a page's shell stays the same while what it draws changes. */
export function asReply(response: HttpResponse): Reply {
  const { receivedAt: fetchedAt, status: httpStatus, body } = response;
  return {
    fetchedAt,
    httpStatus,
    contentType: headerOf(response, "content-type") ?? null,
    body,
    context: {},
    credits: 0,
  };
}

/** Undefined for an answer, which a page that is gone is too. */
export function refusalIn(response: HttpResponse): Setback | undefined {
  const { status, url, receivedAt } = response;
  if (status < 300 || status === 404 || status === 410) return undefined;
  const detail = `${url.host} answered ${[status, STATUS_CODES[status]].join(" ").trim()}.`;
  const retryAfterMs = readRetryAfterMs(headerOf(response, "retry-after"), receivedAt);
  const next = isPassing(status) ? "retry" : "give-up";
  return { ...asReply(response), reason: `http_${status}`, detail, next, retryAfterMs };
}
