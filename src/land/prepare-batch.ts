import { setImmediate as nextTurn } from "node:timers/promises";
import { type DeadLetter, isDeadLetter } from "../core/dead-letter.js";
import { bodyHash } from "../core/job-id.js";
import type { RawResponse } from "../core/response.js";
import { readWindow, type Window } from "../core/window.js";
import { type CopyData, copyColumns, copyData } from "../db/copy.js";
import { type Month, monthsOf } from "../db/partitions.js";
import { scrapeRaw } from "../db/schema/raw.js";
import { codecFor, compressBody } from "./body-codec.js";
import { responseProblem } from "./check-response.js";

export type LandInput = RawResponse | DeadLetter;

/** A batch that is checked, hashed, compressed and encoded: all the work that needs no database. */
export interface PreparedBatch {
  responses: RawResponse[];
  deadLetters: DeadLetter[];
  months: Month[];
  copy: CopyData;
  runId: number | null;
}

/** The batch before this one is being written, and its connection gets an answer only between our turns. */
const ROWS_PER_TURN = 500;

export async function prepareBatch(inputs: readonly LandInput[], runId: number | null = null): Promise<PreparedBatch> {
  const responses: RawResponse[] = [];
  const deadLetters: DeadLetter[] = [];
  const rows: ReturnType<typeof stagedRow>[] = [];
  const windows = new Map<string, Window | undefined>();
  for (const [index, input] of inputs.entries()) {
    if (index % ROWS_PER_TURN === ROWS_PER_TURN - 1) await nextTurn();
    if (isDeadLetter(input)) {
      deadLetters.push(input);
      continue;
    }
    if (!windows.has(input.window)) windows.set(input.window, readWindow(input.window));
    const window = windows.get(input.window);
    const problem = responseProblem(input, window);
    if (problem) deadLetters.push({ ...input, reason: "invalid_response", detail: problem });
    else rows.push(stagedRow(input, window as Window, responses.push(input) - 1, runId));
  }
  const compressing = rows.filter((row) => row.bodyCodec === "brotli");
  await Promise.all(compressing.map(async (row) => Object.assign(row, { body: await compressBody(row.body) })));
  // The merge sorts by key, which costs it little if they come so.
  rows.sort((a, b) => (a.jobId < b.jobId ? -1 : a.jobId > b.jobId ? 1 : 0));
  const columns = [...copyColumns(scrapeRaw), { key: "position", name: "position", type: "integer" }];
  const months = monthsOf(rows.map((row) => row.windowStart));
  return { responses, deadLetters, months, copy: copyData(columns, rows), runId };
}

function stagedRow(response: RawResponse, window: Window, position: number, runId: number | null) {
  return {
    source: response.source,
    jobId: response.jobId,
    windowLabel: window.label,
    windowStart: window.start,
    role: response.role,
    sourceUrl: response.url,
    market: response.market,
    fetchedAt: response.fetchedAt,
    httpStatus: response.httpStatus,
    contentType: response.contentType,
    body: response.body,
    bodyCodec: codecFor(response.body),
    bodyHash: bodyHash(response.body),
    bodyBytes: response.body.length,
    context: response.context,
    credits: response.credits,
    extractorVersion: response.extractorVersion,
    runId,
    position,
  };
}
