import { and, desc, eq, inArray, sql } from "drizzle-orm";
import type { Source } from "../config/config.js";
import { storableText } from "../core/storable-text.js";
import { parseWindow, type Window, windowOf } from "../core/window.js";
import type { Connection, Session } from "../db/connection.js";
import { type RunStatus, scrapeRun } from "../db/schema/runs.js";
import { statement } from "../db/statement.js";
import type { LandCounts } from "../land/land.js";
import type { PreparedBatch } from "../land/prepare-batch.js";

export type RunRow = typeof scrapeRun.$inferSelect;

const ABANDON_AFTER_MS = 6 * 3_600_000;

/**
 * Resumes the source's unfinished run, or starts one. The caller holds the source's claim, so a row that says
 * `running` is that of a process that died.
 */
export function openRun(
  db: Session,
  source: Source,
  { window: asked, limit, now }: { window: Window | undefined; limit: number | undefined; now: Date },
): Promise<RunRow> {
  return db.transaction(async (tx) => {
    const unfinished = await unfinishedRuns(tx, source);
    const { window, resumed } = chooseWindow(source, unfinished, asked, now);
    const abandoned = unfinished.filter((run) => run !== resumed && isAbandoned(run, now)).map(({ id }) => id);
    await tx.orm
      .update(scrapeRun)
      .set({ status: "abandoned", finishedAt: now })
      .where(inArray(scrapeRun.id, abandoned));
    // A resumed run walks its whole list again, and so counts again all but what it has landed.
    const start = {
      status: "running",
      limited: limit !== undefined,
      progressAt: now,
      finishedAt: null,
      error: null,
      duplicate: 0,
      skipped: 0,
      errors: 0,
    } as const;
    const [row] = resumed
      ? await tx.orm.update(scrapeRun).set(start).where(eq(scrapeRun.id, resumed.id)).returning()
      : await tx.orm
          .insert(scrapeRun)
          .values({
            ...start,
            source: source.name,
            windowLabel: window.label,
            windowStart: window.start,
            startedAt: now,
          })
          .returning();
    return row as RunRow;
  });
}

/** The window that `openRun` would work in. It writes nothing. */
export async function nextWindow(db: Session, source: Source, asked: Window | undefined, now: Date): Promise<Window> {
  return chooseWindow(source, await db.transaction((tx) => unfinishedRuns(tx, source)), asked, now).window;
}

function unfinishedRuns(tx: Connection, source: Source): Promise<RunRow[]> {
  return tx.orm
    .select()
    .from(scrapeRun)
    .where(and(eq(scrapeRun.source, source.name), inArray(scrapeRun.status, ["running", "interrupted"])))
    .orderBy(desc(scrapeRun.id));
}

function chooseWindow(
  source: Source,
  unfinished: RunRow[],
  asked: Window | undefined,
  now: Date,
): { window: Window; resumed: RunRow | undefined } {
  const resumed = unfinished.find((run) =>
    asked ? run.windowLabel === asked.label : run.windowStart <= now && !isAbandoned(run, now),
  );
  return { resumed, window: asked ?? parseWindow(resumed?.windowLabel ?? windowOf(now, source.window)) };
}

function isAbandoned({ windowLabel, progressAt }: RunRow, now: Date): boolean {
  return parseWindow(windowLabel).end <= now && now.getTime() - progressAt.getTime() >= ABANDON_AFTER_MS;
}

/** Adds a batch to its run's counters, in the batch's own transaction. */
export async function countBatch(
  tx: Connection,
  counts: LandCounts,
  batch: PreparedBatch,
  skipped: number,
): Promise<void> {
  const fetched =
    batch.responses.length + batch.deadLetters.filter(({ httpStatus }) => httpStatus !== undefined).length;
  const credits = [...batch.responses, ...batch.deadLetters].reduce((sum, each) => sum + (each.credits ?? 0), 0);
  await tx.execute(statement("count-batch"), [
    batch.runId,
    fetched,
    counts.landed,
    counts.duplicate,
    counts.dead,
    credits,
    skipped,
    new Date(),
  ]);
}

export interface RunEnd {
  status: RunStatus;
  skipped: number;
  error: string | null;
}

export async function closeRun(db: Session, id: number, { status, skipped, error }: RunEnd): Promise<RunRow> {
  const now = new Date();
  const end = { status, skipped, error: error && storableText(error), progressAt: now, finishedAt: now };
  const [row] = await db.transaction((tx) =>
    tx.orm
      .update(scrapeRun)
      .set({ ...end, seen: sql`landed + duplicate + errors + ${skipped}` })
      .where(eq(scrapeRun.id, id))
      .returning(),
  );
  return row as RunRow;
}
