import type { Reply } from "../../core/response.js";
import { describeBlock } from "../../extract/block-page.js";
import { type HttpResponse, headerOf } from "./exchange.js";
import { readRetryAfterMs, type Setback, tryAgain } from "./retry.js";
import { isGone, isPassing, isSuccess, statusInWords } from "./status.js";

/** What a site sent, as a reply to land, or with the refusal that its status means. A page that is gone is an answer. */
export function siteReply(response: HttpResponse): Reply | (Reply & Setback) {
  const { receivedAt: fetchedAt, status: httpStatus, body } = response;
  const contentType = headerOf(response, "content-type") ?? null;
  return { fetchedAt, httpStatus, contentType, body, context: {}, credits: 0, ...refusalIn(response) };
}

export function refusalIn(response: HttpResponse): Setback | undefined {
  const { status, url, receivedAt } = response;
  if (isSuccess(status) || isGone(status)) return undefined;
  return {
    reason: `http_${status}`,
    detail: `${url.host} answered ${statusInWords(status)}.`,
    next: isPassing(status) ? "retry" : "give-up",
    retryAfterMs: readRetryAfterMs(headerOf(response, "retry-after"), receivedAt),
  };
}

/** A block page that came as a success is a setback, which keeps the page. */
export function unlessBlocked(reply: Reply, blockedIf: string | undefined): Reply | Setback {
  const detail = isSuccess(reply.httpStatus) ? describeBlock(reply, blockedIf) : undefined;
  return detail === undefined ? reply : { ...reply, ...tryAgain("blocked", detail) };
}
