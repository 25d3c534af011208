import { MAX_BODY_BYTES, type RawResponse } from "../core/response.js";
import type { Window } from "../core/window.js";

const MAX_JOB_ID_LENGTH = 200;
const MAX_CREDITS = 1_000_000;
const EARLIEST_MS = Date.UTC(1995, 0, 1);
const LATEST_MS = Date.UTC(2200, 0, 1);

const isPlausible = (instant: Date): boolean => instant.getTime() >= EARLIEST_MS && instant.getTime() < LATEST_MS;

/** What PostgreSQL would refuse of a response, found first so that it does not fail the rest of its batch. */
export function responseProblem(response: RawResponse, window: Window | undefined): string | undefined {
  const { jobId, fetchedAt, httpStatus, credits, role, body } = response;
  if (!window || !isPlausible(window.start)) return `"${response.window}" is not a window.`;
  if (!isPlausible(fetchedAt)) return "Its time of fetching is no plausible date.";
  if (jobId === "" || jobId.length > MAX_JOB_ID_LENGTH || jobId.includes("\0")) {
    return `Its job id must be 1 to ${MAX_JOB_ID_LENGTH} characters of text.`;
  }
  if (!Number.isInteger(httpStatus) || httpStatus < 100 || httpStatus > 999) return `${httpStatus} is no HTTP status.`;
  if (!Number.isInteger(credits) || credits < 0 || credits > MAX_CREDITS) return `${credits} is no number of credits.`;
  if (role !== "page" && role !== "listing") return `Its role is "${role}", not "page" or "listing".`;
  if (body.length > MAX_BODY_BYTES) return `Its body is over ${MAX_BODY_BYTES / 2 ** 20} MB.`;
  return undefined;
}
