import { type Config, type Source, sourceNamed } from "../config/config.js";
import { pinAt } from "../config/pins.js";
import { type DeadLetter, describeLetter, isDeadLetter } from "../core/dead-letter.js";
import { DAY_MS } from "../core/time-units.js";
import { readWindow, windowOf } from "../core/window.js";
import type { Database } from "../db/database.js";
import { bulkWriter } from "../land/bulk-writer.js";
import type { LandCounts } from "../land/land.js";
import { Loader } from "../land/loader.js";
import type { LandInput, PreparedBatch } from "../land/prepare-batch.js";
import { nothingTyped, type Workshop } from "../observe/type-source.js";
import { type BackfillInput, backfillRecords } from "./backfill-records.js";
import { type SourceTyping, typeAndReport } from "./nightly-run.js";

export interface BackfillOptions extends BackfillInput {
  /** False lands without typing. */
  type?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

export type BackfillReport = LandCounts & SourceTyping;

const FAILURES_LOGGED = 5;
const CONFLICTS_LOGGED = 3;

/** Loads files of records through COPY, then types them. After a kill, it is simply run again. */
export async function backfill(workshop: Workshop, config: Config, options: BackfillOptions): Promise<BackfillReport> {
  const source = sourceNamed(config, options.source);
  let oldestMs = Number.POSITIVE_INFINITY;
  async function* noted(chunks: AsyncIterable<LandInput[]>): AsyncGenerator<LandInput[]> {
    for await (const chunk of chunks) {
      for (const input of chunk) if (!isDeadLetter(input)) oldestMs = Math.min(oldestMs, input.fetchedAt.getTime());
      yield chunk;
    }
  }
  const records = backfillRecords(config, source, options, workshop.listener);
  const counts = await landStream(workshop, source, noted(records), options.signal);
  const message = retentionWarning(config, oldestMs);
  if (message) workshop.listener({ type: "log", level: "warn", source: source.name, message });
  const untyped = { source: source.name, ...nothingTyped(), failure: null };
  return { ...counts, ...(options.type === false ? untyped : await typeAndReport(workshop, source, options)) };
}

function retentionWarning({ retention }: Config, oldestMs: number): string | undefined {
  const passed = (["rawDays", "observationDays"] as const)
    .filter((key) => Date.now() - oldestMs > (retention?.[key] ?? Number.POSITIVE_INFINITY) * DAY_MS)
    .map((key) => `retention.${key} (${retention?.[key]})`);
  if (passed.length === 0) return undefined;
  const oldest = `The oldest record, of ${windowOf(new Date(oldestMs))}, is older than ${passed.join(" and ")}`;
  return `${oldest}, so \`prune\` will drop such data. Raise the setting to keep it.`;
}

/** Lands responses that were fetched elsewhere. If the stream throws, what it had given is landed first. */
export async function landStream(
  { db, listener }: Workshop,
  source: Source,
  chunks: AsyncIterable<LandInput[]>,
  signal?: AbortSignal,
): Promise<LandCounts> {
  const warn = (letter: DeadLetter) =>
    listener({ type: "log", level: "warn", source: source.name, message: describeLetter(letter) });
  const store = bulkWriter(db, { keepConflicts: true });
  let conflicts = 0;
  async function write(batch: PreparedBatch): Promise<LandCounts> {
    const counts = await store(batch);
    const found = counts.dead - batch.deadLetters.length;
    if (found > 0 && conflicts < CONFLICTS_LOGGED)
      (await conflictsOf(db, source, batch, CONFLICTS_LOGGED - conflicts)).forEach(warn);
    conflicts += found;
    return counts;
  }
  const loader = new Loader({ write });
  const [only] = source.pins.length === 1 ? source.pins : [];
  let failures = 0;
  try {
    for await (const inputs of chunks) {
      for (const input of inputs) {
        if (!isDeadLetter(input))
          input.extractorVersion ??= (
            only ?? pinAt(source.pins, readWindow(input.window)?.start ?? input.fetchedAt)
          ).name;
        else if (failures++ < FAILURES_LOGGED) warn(input);
      }
      await loader.add(inputs);
      if (signal?.aborted) break;
    }
  } finally {
    await loader.flush();
  }
  return loader.counts;
}

async function conflictsOf(db: Database, source: Source, batch: PreparedBatch, limit: number): Promise<DeadLetter[]> {
  const rows = await db.transaction((tx) =>
    tx.rows<DeadLetter>(
      `select source, reason, detail, source_url as url, file, line from dead_letter
       where source = $1 and job_id = any($2) and reason = 'conflict' order by file, line limit $3`,
      [source.name, batch.responses.map(({ jobId }) => jobId), limit],
    ),
  );
  return rows.map(({ file, ...letter }) => (file ? { ...letter, file } : letter));
}
