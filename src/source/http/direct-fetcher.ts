import type { ResponseContext } from "../../core/response.js";
import type { Fetcher } from "../fetcher.js";
import { headerOf } from "./exchange.js";
import type { Download } from "./follow-redirects.js";
import { SiteAccess, type SiteOptions } from "./site-access.js";
import { siteReply, unlessBlocked } from "./site-reply.js";

export interface DirectFetcherOptions extends SiteOptions {
  /** A selector that only the site's block page matches. */
  blockedIf?: string | undefined;
}

const USER_AGENT = "scrapehouse/0.1";

/** Fetches pages from the sites themselves, politely. */
export function createDirectFetcher(options: DirectFetcherOptions): Fetcher {
  const access = new SiteAccess(options, USER_AGENT);
  const judge = (download: Download) =>
    unlessBlocked({ ...siteReply(download.response), context: contextOf(download) }, options.blockedIf);
  return {
    fetch: (target, signal, onWaste) => access.fetch(target, judge, signal, onWaste),
    close: () => access.network.close(),
  };
}

function contextOf({ response, hops }: Download): ResponseContext {
  const [etag, lastModified] = [headerOf(response, "etag"), headerOf(response, "last-modified")];
  return {
    ...(hops.length > 1 && { finalUrl: response.url.href }),
    ...(etag && { etag }),
    ...(lastModified && { lastModified }),
  };
}
