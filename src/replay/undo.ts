import { and, desc, eq, inArray, isNull, sql } from "drizzle-orm";
import { ScrapehouseError } from "../core/errors.js";
import type { Connection } from "../db/connection.js";
import type { Database } from "../db/database.js";
import { replayRecord } from "../db/schema/replays.js";
import { statement } from "../db/statement.js";
import { tableParts } from "../observe/kinds.js";
import { insertObservations, lockSource } from "../observe/observations.js";
import { withoutNestedLoops } from "./stage.js";

export interface SourceUndo {
  source: string;
  extractors: string[];
  /** Responses that have their earlier rows again. */
  restored: number;
  /** Responses typed after the replay. They had no earlier rows, and stay as they are. */
  typedSince: { window: string; extractor: string; responses: number; urls: string[] }[];
}

export interface UndoReport {
  /** Null if there was nothing to undo. */
  id: number | null;
  sources: SourceUndo[];
}

type Applied = typeof replayRecord.$inferSelect;

/** Puts back what the newest replay that still stands replaced, in one transaction. `sources` narrows both. */
export async function undoReplay(db: Database, sources: readonly string[] = []): Promise<UndoReport> {
  for (;;) {
    const report = await db.transaction(async (tx) => {
      const records = await undoable(tx, sources);
      for (const { source } of records) await lockSource(tx, source);
      // A replay or an undo may have finished while we waited for the locks.
      if (keysOf(await undoable(tx, sources)) !== keysOf(records)) return undefined;
      const undone: SourceUndo[] = [];
      for (const record of records) undone.push(await restore(tx, record));
      return { id: records[0]?.id ?? null, sources: undone };
    });
    if (report) return report;
  }
}

const keysOf = (records: Applied[]): string => JSON.stringify(records.map(({ id, source }) => [id, source]));

/** The sources of the last replay in which no later one stands above it, in the order in which to lock them. */
async function undoable(tx: Connection, sources: readonly string[]): Promise<Applied[]> {
  const newest = await tx.orm
    .selectDistinctOn([replayRecord.source])
    .from(replayRecord)
    .where(
      and(isNull(replayRecord.undoneAt), sources.length > 0 ? inArray(replayRecord.source, [...sources]) : undefined),
    )
    .orderBy(replayRecord.source, desc(replayRecord.appliedAt));
  const last = newest.toSorted((a, b) => b.appliedAt.getTime() - a.appliedAt.getTime())[0];
  return newest.filter(({ id }) => id === last?.id);
}

async function restore(tx: Connection, { id, source, kind, extractors, expiredAt }: Applied): Promise<SourceUndo> {
  if (expiredAt) {
    throw new ScrapehouseError("undo_expired", `The rows that replay ${id} replaced in ${source} have been pruned.`, {
      remedy: "Replay the older extractor instead.",
    });
  }
  const parts = tableParts(kind);
  const { restored, typedSince } = await withoutNestedLoops(tx, async () => ({
    restored: await tx.execute(statement("undo-take-back", parts), [source, id]),
    typedSince: await tx.rows<SourceUndo["typedSince"][number]>(statement("undo-typed-since", parts), [source, id]),
  }));
  await insertObservations(
    tx,
    kind,
    `select o.* from _restored, jsonb_populate_recordset(null::${parts.table}, observations) o`,
  );
  await tx.execute("drop table _restored");
  await tx.orm
    .update(replayRecord)
    .set({ undoneAt: sql`clock_timestamp()` })
    .where(and(eq(replayRecord.id, id), eq(replayRecord.source, source)));
  return { source, extractors, restored, typedSince };
}
