import { type Config, type Source, sourceNamed } from "../config/config.js";
import { currentPin, pinAt } from "../config/pins.js";
import { describeLetter, isDeadLetter } from "../core/dead-letter.js";
import { readWindow } from "../core/window.js";
import { itemKeyOf } from "../extract/item-key.js";
import { type LandCounts, landPrepared } from "../land/land.js";
import { Loader } from "../land/loader.js";
import type { LandInput } from "../land/prepare-batch.js";
import { nothingTyped, type Workshop } from "../observe/type-source.js";
import { listInputs, readRecords } from "../source/files/read-records.js";
import { type SourceTyping, typeAndReport } from "./nightly-run.js";

export interface BackfillOptions {
  source: string;
  /** Files and folders. */
  paths: readonly string[];
  /** False lands without typing. */
  type?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

export type BackfillReport = LandCounts & SourceTyping;

const FAILURES_LOGGED = 5;

/** Loads files of records through COPY, then types them. After a kill, it is simply run again. */
export async function backfill(workshop: Workshop, config: Config, options: BackfillOptions): Promise<BackfillReport> {
  const source = sourceNamed(config, options.source);
  const total = (await listInputs(options.paths)).reduce((sum, { bytes }) => sum + bytes, 0);
  const records = readRecords(options.paths, {
    source: source.name,
    markets: source.markets,
    otherSources: [...config.sources.keys()].filter((name) => name !== source.name),
    windowSize: source.window,
    keyOf: (record) => itemKeyOf(record, currentPin(source.pins).extractor),
    now: new Date(),
    onBytes: (done) =>
      workshop.listener({ type: "progress", task: "load", source: source.name, done, total, unit: "bytes" }),
  });
  const counts = await landStream(workshop, source, records, options.signal);
  const untyped = { source: source.name, ...nothingTyped(), failure: null };
  return { ...counts, ...(options.type === false ? untyped : await typeAndReport(workshop, source, options)) };
}

/** Lands responses that were fetched elsewhere. If the stream throws, what it had given is landed first. */
export async function landStream(
  { db, listener }: Workshop,
  source: Source,
  chunks: AsyncIterable<LandInput[]>,
  signal?: AbortSignal,
): Promise<LandCounts> {
  const loader = new Loader({ write: (batch) => landPrepared(db, batch, { keepConflicts: true }) });
  const [only] = source.pins.length === 1 ? source.pins : [];
  let failures = 0;
  try {
    for await (const inputs of chunks) {
      for (const input of inputs) {
        if (!isDeadLetter(input))
          input.extractorVersion ??= (
            only ?? pinAt(source.pins, readWindow(input.window)?.start ?? input.fetchedAt)
          ).name;
        else if (failures++ < FAILURES_LOGGED)
          listener({ type: "log", level: "warn", source: source.name, message: describeLetter(input) });
      }
      await loader.add(inputs);
      if (signal?.aborted) break;
    }
  } finally {
    await loader.flush();
  }
  return loader.counts;
}
