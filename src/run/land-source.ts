import type { Source } from "../config/config.js";
import { pinAt } from "../config/pins.js";
import { type DeadLetter, isDeadLetter } from "../core/dead-letter.js";
import { parseWindow } from "../core/window.js";
import { landPrepared } from "../land/land.js";
import { Loader } from "../land/loader.js";
import type { LandInput } from "../land/prepare-batch.js";
import type { Workshop } from "../observe/type-source.js";
import { isFailure, type Target } from "../source/fetcher.js";
import type { Pacer } from "../source/http/pacer.js";
import { readUrlList } from "../source/url-list.js";
import { type DuePage, DuePages } from "./due-pages.js";
import { eachConcurrently } from "./each-concurrently.js";
import { openFetcher } from "./open-fetcher.js";
import { countBatch, type RunRow } from "./run-record.js";

const DEFAULT_CONCURRENCY = 4;
const FAILURES_LOGGED = 5;

export interface LandSourceOptions {
  /** The most pages to request. */
  limit?: number | undefined;
  signal?: AbortSignal | undefined;
  pacer: Pacer;
  /** The length of the list, for the progress bar. */
  total: number;
}

export function targetsOf({ name, urls = [], markets }: Source): AsyncIterable<Target | DeadLetter> {
  return readUrlList({ source: name, urls, markets });
}

/** Fetches the pages that are due in the run's window and lands them. `tally` stays true even if this throws. */
export async function landSource(
  { db, listener }: Workshop,
  source: Source,
  run: RunRow,
  { limit = Infinity, signal, pacer, total }: LandSourceOptions,
  tally: { skipped: number },
): Promise<void> {
  const due = new DuePages(db, source.name, parseWindow(run.windowLabel));
  // What a resumed run landed before is counted already.
  const skipped = (): number => Math.max(0, due.passedOver - run.landed);
  const loader = new Loader({
    runId: run.id,
    async write(batch) {
      const counts = await landPrepared(db, batch, {
        alongside: (tx, counts) => countBatch(tx, counts, batch, skipped()),
      });
      due.settle([...batch.responses, ...batch.deadLetters]);
      return counts;
    },
  });
  const fetcher = await openFetcher(source, pacer);
  const extractorVersion = pinAt(source.pins, run.windowStart).name;
  let [requested, finished, failures] = [0, 0, 0];

  async function* pages(): AsyncGenerator<DuePage | DeadLetter> {
    for await (const page of due.among(targetsOf(source))) {
      if (signal?.aborted || (!isDeadLetter(page) && requested++ >= limit)) return;
      yield page;
    }
  }

  async function fetchPage({ job, target }: DuePage): Promise<LandInput> {
    const outcome = await fetcher.fetch(target, signal);
    return isFailure(outcome) ? { ...job, ...outcome } : { ...job, ...outcome, role: "page", extractorVersion };
  }

  try {
    await eachConcurrently(pages(), source.concurrency ?? DEFAULT_CONCURRENCY, async (page) => {
      const input = isDeadLetter(page) ? page : await fetchPage(page);
      if (isDeadLetter(input) && failures++ < FAILURES_LOGGED) {
        listener({ type: "log", level: "warn", source: source.name, message: describeLetter(input) });
      }
      const done = ++finished + due.passedOver;
      listener({
        type: "progress",
        task: "fetch",
        source: source.name,
        done,
        total: Math.min(total, limit + due.passedOver),
        unit: "pages",
      });
      await loader.add([input]);
    });
  } catch (error) {
    if (!signal?.aborted) throw error;
  } finally {
    tally.skipped = skipped();
    await fetcher.close();
    await loader.flush();
  }
}

export function describeLetter({ file, line, url, detail }: DeadLetter): string {
  return `${file === undefined ? url : `${file}, line ${line}`}: ${detail}`;
}
