import type { Source } from "../config/config.js";
import type { DeadLetter } from "../core/dead-letter.js";
import type { RawResponse } from "../core/response.js";
import { describeBlock } from "../extract/block-page.js";
import { postingIdIn } from "../source/boards/posting-id-in.js";
import { isSuccess } from "../source/http/status.js";

/**
 * Treats a page that was fetched elsewhere as a run would have: a block page is a dead letter, and a posting has its
 * board's id.
 */
export function asIfFetched<Page extends RawResponse>(page: Page, source: Source): Page | DeadLetter {
  if (page.role !== "page") return page;
  const detail = isSuccess(page.httpStatus) ? describeBlock(page, source.blockedIf) : undefined;
  if (detail !== undefined) return { ...page, reason: "blocked", detail };
  if (source.kind !== "job" || page.context?.postingId !== undefined || isKeyedItem(page, source)) return page;
  const postingId = postingIdIn(page.url, page.market, source.board);
  return postingId ? { ...page, context: { ...page.context, postingId } } : page;
}

/** Several such items may share one address. */
function isKeyedItem({ contentType }: RawResponse, { pins }: Source): boolean {
  return contentType === "application/json" && pins.some(({ extractor }) => extractor.fields?.key !== undefined);
}
