import type { Source } from "../config/config.js";
import { currentPin } from "../config/pins.js";
import { isDeadLetter } from "../core/dead-letter.js";
import { codeOf, messageOf, UsageError } from "../core/errors.js";
import type { Window } from "../core/window.js";
import { tryClaim } from "../db/locks.js";
import type { RunStatus } from "../db/schema/runs.js";
import { checkDrift } from "../health/drift/check-drift.js";
import type { DriftFinding } from "../health/drift/findings.js";
import { runLockName } from "../health/status.js";
import { nothingTyped, type TypeCounts, typeSource, type Workshop } from "../observe/type-source.js";
import { newerThanPinned } from "../replay/list-replays.js";
import type { Pacer } from "../source/http/pacer.js";
import { DuePages } from "./due-pages.js";
import { landSource, targetsOf } from "./land-source.js";
import type { RunContext } from "./run-context.js";
import { closeRun, nextWindow, openRun, type RunRow } from "./run-record.js";

export interface SourceRunOptions {
  window: Window | undefined;
  limit: number | undefined;
  type: boolean;
  signal: AbortSignal | undefined;
  now: Date;
  pacer: Pacer;
}

/** Why a source failed. `isUsage` where the configuration is at fault. */
export interface Failure {
  code: string;
  message: string;
  isUsage: boolean;
}

type Counter = "seen" | "fetched" | "landed" | "duplicate" | "skipped" | "errors" | "credits";

/** The counters are those of the run's row, so they include what a resumed run did before. */
export interface SourceRun extends Pick<RunRow, Counter>, TypeCounts {
  source: string;
  /** `busy`: another process is running this source, and it was left alone. */
  status: RunStatus | "busy";
  runId: number | null;
  window: string | null;
  failure: Failure | null;
  drift: DriftFinding[];
}

export function failureOf(error: unknown): Failure {
  return { code: codeOf(error) ?? "failed", message: messageOf(error), isUsage: error instanceof UsageError };
}

export function notRun(source: Source, status: SourceRun["status"], failure: Failure | null = null): SourceRun {
  const counters = { seen: 0, fetched: 0, landed: 0, duplicate: 0, skipped: 0, errors: 0, credits: 0 };
  return { source: source.name, status, runId: null, window: null, ...counters, ...nothingTyped(), failure, drift: [] };
}

/** One logical run: land, type, check drift. A failure is recorded on the run, and what had landed is still typed. */
export async function runSource(workshop: RunContext, source: Source, options: SourceRunOptions): Promise<SourceRun> {
  const { db, listener } = workshop;
  const { signal } = options;
  const claim = await tryClaim(db, runLockName(source.name));
  if (!claim) {
    listener({
      type: "log",
      level: "warn",
      source: source.name,
      message: "is already running elsewhere, and is left alone",
    });
    return notRun(source, "busy");
  }
  try {
    await warnOfOldPin(workshop, source);
    const run = await openRun(db, source, options);
    const failures: Failure[] = [];
    const note = (error: unknown): undefined => void failures.push(failureOf(error));
    const tally = { skipped: 0 };
    await countTargets(source)
      .then((total) => landSource(workshop, source, run, { ...options, total }, tally))
      .catch(note);
    const typing = options.type ? await typeSource(workshop, source, { signal }).catch(note) : undefined;

    const failure = failures[0] ?? null;
    const status =
      failure?.code === "database_unreachable" || (signal?.aborted && !failure)
        ? "interrupted"
        : failure
          ? "failed"
          : "completed";
    const row = await closeRun(db, run.id, { status, skipped: tally.skipped, error: failure?.message ?? null });
    const { seen, fetched, landed, duplicate, skipped, errors, credits } = row;
    const counters = { seen, fetched, landed, duplicate, skipped, errors, credits, ...typing };
    const drift = typing && !signal?.aborted ? await driftOf(workshop, source, options.now) : [];
    return { ...notRun(source, status, failure), runId: row.id, window: row.windowLabel, ...counters, drift };
  } finally {
    await claim.release();
  }
}

/** The pages are stored and typed by now, so a check that fails is only reported. */
async function driftOf(
  { db, alerts, config, listener }: RunContext,
  { name }: Source,
  now: Date,
): Promise<DriftFinding[]> {
  try {
    return (await checkDrift(db, alerts, config, { sources: [name], now })).findings;
  } catch (error) {
    listener({ type: "log", level: "warn", source: name, message: `drift could not be checked: ${messageOf(error)}` });
    return [];
  }
}

/** Reading the list through once also finds a missing or unreadable file before any request is made. */
async function countTargets(source: Source): Promise<number> {
  let count = 0;
  for await (const _ of targetsOf(source)) count++;
  return count;
}

async function warnOfOldPin({ db, listener }: Workshop, source: Source): Promise<void> {
  const newer = await newerThanPinned(db, source);
  if (!newer) return;
  const message = `history was replayed with ${newer}, but new pages are still typed with ${currentPin(source.pins).name}. Set extractor: "${newer}".`;
  listener({ type: "log", level: "warn", source: source.name, message });
}

/** What a run would do now. */
export interface SourcePlan {
  source: string;
  window: string;
  /** Pages that would be requested, and the first few of them. */
  due: number;
  samples: { url: string; market: string }[];
  skipped: number;
  /** Rows of the URL list that would become dead letters. */
  errors: number;
}

const SAMPLES = 5;

export async function planSource({ db }: Workshop, source: Source, options: SourceRunOptions): Promise<SourcePlan> {
  const window = await nextWindow(db, source, options.window, options.now);
  const plan: SourcePlan = { source: source.name, window: window.label, due: 0, samples: [], skipped: 0, errors: 0 };
  const due = new DuePages(db, source.name, window);
  for await (const page of due.among(targetsOf(source))) {
    if (isDeadLetter(page)) plan.errors++;
    else if (plan.due >= (options.limit ?? Infinity)) break;
    else if (plan.due++ < SAMPLES) plan.samples.push({ url: page.job.url, market: page.job.market });
  }
  return { ...plan, skipped: due.passedOver };
}
