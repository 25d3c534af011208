import { createHash } from "node:crypto";
import { sql } from "drizzle-orm";
import type { DeadLetter } from "../core/dead-letter.js";
import { storableJson, storableText } from "../core/storable-text.js";
import type { Connection } from "../db/connection.js";
import { deadLetter } from "../db/schema/raw.js";

const ROWS_PER_INSERT = 500;
const MAX_DETAIL_LENGTH = 2000;
const MAX_INDEXED_LENGTH = 200;

type Row = typeof deadLetter.$inferInsert;

/** A request that fails again for the same reason, or a record that is read again, updates its letter. */
export async function writeDeadLetters(tx: Connection, letters: DeadLetter[], runId: number | null): Promise<void> {
  const distinct = new Map<string, Row>();
  for (const letter of letters) {
    const row = toRow(letter, runId);
    distinct.set(row.fingerprint, { ...row, credits: row.credits + (distinct.get(row.fingerprint)?.credits ?? 0) });
  }
  // Sorted, so that racing loaders lock in one order.
  const rows = [...distinct.values()].sort((a, b) => (a.fingerprint < b.fingerprint ? -1 : 1));
  for (let at = 0; at < rows.length; at += ROWS_PER_INSERT) {
    await tx.orm
      .insert(deadLetter)
      .values(rows.slice(at, at + ROWS_PER_INSERT))
      .onConflictDoUpdate({
        target: deadLetter.fingerprint,
        set: {
          detail: sql`excluded.detail`,
          fetchedAt: sql`excluded.fetched_at`,
          httpStatus: sql`excluded.http_status`,
          contentType: sql`excluded.content_type`,
          body: sql`coalesce(excluded.body, dead_letter.body)`,
          credits: sql`dead_letter.credits + excluded.credits`,
          runId: sql`excluded.run_id`,
          failedAt: sql`now()`,
          resolvedAt: null,
        },
        setWhere: sql`excluded.file is null`,
      });
  }
}

/** A record is known by its text and line, not by its file's name, so a copy of the file adds no letters. */
function fingerprintOf({ source, reason, jobId, url, market, file, line, body, detail }: DeadLetter): string {
  const digest = createHash("sha256").update(JSON.stringify([source, reason, jobId, url, market, line]));
  if (file !== undefined || jobId === undefined || reason === "conflict") digest.update(body ?? `${file}|${detail}`);
  return digest.digest("hex").slice(0, 32);
}

/** Takes whatever it is given: this is where bad input goes, and it must not fail here as well. */
function toRow(letter: DeadLetter, runId: number | null): Row {
  const text = (value: string | null | undefined, length?: number): string | null =>
    typeof value === "string" ? storableText(value.slice(0, length)) : null;
  const whole = (value: number | undefined, most: number): number | null =>
    value !== undefined && Number.isInteger(value) && value >= 0 && value <= most ? value : null;
  const { body, fetchedAt } = letter;
  const year = fetchedAt?.getUTCFullYear() ?? Number.NaN;
  return {
    fingerprint: fingerprintOf(letter),
    source: storableText(letter.source),
    jobId: text(letter.jobId, MAX_INDEXED_LENGTH),
    windowLabel: text(letter.window),
    sourceUrl: text(letter.url),
    market: text(letter.market),
    reason: storableText(letter.reason),
    detail: storableText(letter.detail.slice(0, MAX_DETAIL_LENGTH)),
    file: text(letter.file),
    line: whole(letter.line, 2 ** 31 - 1),
    fetchedAt: fetchedAt && year >= 1 && year <= 9999 ? fetchedAt : null,
    httpStatus: whole(letter.httpStatus, 999),
    contentType: text(letter.contentType),
    body: body ? Buffer.from(body.buffer, body.byteOffset, body.length) : null,
    context: JSON.parse(storableJson(letter.context ?? {})),
    credits: whole(letter.credits, 1_000_000) ?? 0,
    runId,
  };
}
