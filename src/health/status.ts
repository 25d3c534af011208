import { and, desc, eq, inArray, isNull, sql } from "drizzle-orm";
import { type Config, isFetched, type Source, sourcesNamed } from "../config/config.js";
import { currentPin } from "../config/pins.js";
import type { Kind, ParseStatus } from "../core/reading.js";
import { windowOf } from "../core/window.js";
import type { Connection, Session } from "../db/connection.js";
import { isClaimed } from "../db/locks.js";
import { scrapeAlert } from "../db/schema/health.js";
import { type RunStatus, scrapeRun } from "../db/schema/runs.js";
import { loadQueue, sourceCost } from "../db/schema/views.js";
import { statement } from "../db/statement.js";
import { tableParts } from "../observe/kinds.js";

export interface StatusOptions {
  sources?: readonly string[] | undefined;
  /** A source that fetches is overdue if it has had no good run within this time. */
  maxAgeMs?: number | undefined;
  now?: Date | undefined;
}

/** `ok`, `missing` and `unparseable` count the rows of `latestWindow`. */
export interface SourceStatus extends Record<ParseStatus, number> {
  source: string;
  kind: Kind;
  extractor: string;
  /** That of its last run, except that a run whose process has died is `interrupted`. */
  state: RunStatus | "never run" | "backfill only";
  lastRun: typeof scrapeRun.$inferSelect | null;
  /** When its last good run finished. */
  lastCompletedAt: Date | null;
  overdue: boolean;
  latestWindow: string | null;
  untyped: number;
  deadLetters: number;
  /** The newest window in which it ran, as in `source_cost`. */
  cost: typeof sourceCost.$inferSelect | null;
  /** Pages that have landed and wait to be typed, and how long the oldest has. */
  queue: { depth: number; lagSeconds: number };
  /** What is open, for it or for the account that it fetches through. */
  alerts: (typeof scrapeAlert.$inferSelect)[];
}

export interface StatusReport {
  sources: SourceStatus[];
}

/** SQL on `scrape_run`. A trial with `--limit` is no good run, and nor is one in which every page failed. */
export const IS_GOOD_RUN = "status = 'completed' and not limited and (errors = 0 or errors < seen)";

/** The advisory lock that a process holds for as long as it runs a source. */
export const runLockName = (source: string): string => `run:${source}`;

export function status(db: Session, config: Config, options: StatusOptions = {}): Promise<StatusReport> {
  return db.transaction(async (tx) => {
    const sources: SourceStatus[] = [];
    for (const source of sourcesNamed(config, options.sources)) sources.push(await sourceStatus(tx, source, options));
    return { sources };
  });
}

async function sourceStatus(
  tx: Connection,
  source: Source,
  { maxAgeMs, now = new Date() }: StatusOptions,
): Promise<SourceStatus> {
  const { name, kind } = source;
  type Row = Pick<SourceStatus, ParseStatus | "untyped" | "deadLetters" | "lastCompletedAt"> & {
    latestWindowStart: Date | null;
  };
  const { latestWindowStart, ...counts } = await tx.row<Row>(
    statement("source-status", { ...tableParts(kind), isGood: IS_GOOD_RUN }),
    [name],
  );
  const [lastRun = null] = await tx.orm
    .select()
    .from(scrapeRun)
    .where(eq(scrapeRun.source, name))
    .orderBy(desc(sql`coalesce(finished_at, progress_at)`))
    .limit(1);
  const fetches = isFetched(source);
  const hasDied = lastRun?.status === "running" && !(await isClaimed(tx, runLockName(name)));
  const ageMs = now.getTime() - (counts.lastCompletedAt?.getTime() ?? -Infinity);
  return {
    source: name,
    kind,
    extractor: currentPin(source.pins).name,
    state: hasDied ? "interrupted" : (lastRun?.status ?? (fetches ? "never run" : "backfill only")),
    lastRun,
    overdue: fetches && maxAgeMs !== undefined && ageMs > maxAgeMs,
    latestWindow: latestWindowStart && windowOf(latestWindowStart, source.window),
    ...counts,
    ...(await costAndAlerts(tx, source)),
  };
}

async function costAndAlerts(
  tx: Connection,
  { name, via }: Source,
): Promise<Pick<SourceStatus, "cost" | "queue" | "alerts">> {
  const [cost = null] = await tx.orm
    .select()
    .from(sourceCost)
    .where(eq(sourceCost.source, name))
    .orderBy(desc(sourceCost.windowStart))
    .limit(1);
  const [queue = { depth: 0, lagSeconds: 0 }] = await tx.orm
    .select({ depth: loadQueue.queueDepth, lagSeconds: loadQueue.lagSeconds })
    .from(loadQueue)
    .where(eq(loadQueue.source, name));
  const owners = via === undefined ? [name] : [name, `providers.${via}`];
  const alerts = await tx.orm
    .select()
    .from(scrapeAlert)
    .where(and(inArray(scrapeAlert.source, owners), isNull(scrapeAlert.clearedAt)))
    .orderBy(scrapeAlert.id);
  return { cost, queue, alerts };
}
