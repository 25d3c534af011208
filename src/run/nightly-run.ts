import { type Config, type Source, sourcesNamed } from "../config/config.js";
import { UsageError } from "../core/errors.js";
import { parseWindow } from "../core/window.js";
import { nothingTyped, type TypeCounts, typeSource, type Workshop } from "../observe/type-source.js";
import { createPacer } from "../source/http/pacer.js";
import { eachConcurrently } from "./each-concurrently.js";
import type { RunContext } from "./run-context.js";
import {
  type Failure,
  failureOf,
  notRun,
  planSource,
  runSource,
  type SourcePlan,
  type SourceRun,
  type SourceRunOptions,
} from "./run-source.js";

export interface RunOptions {
  /** Left out: every source that has something to fetch. */
  sources?: readonly string[] | undefined;
  /** Left out: the window of an interrupted run, or else the present one. */
  window?: string | undefined;
  /** The most pages to request from each source. */
  limit?: number | undefined;
  /** False lands without typing. */
  type?: boolean | undefined;
  /** On abort, what is in flight is landed, and the run is left to be resumed. */
  signal?: AbortSignal | undefined;
  now?: Date | undefined;
}

export interface RunReport {
  sources: SourceRun[];
}

/** The nightly job. A source that fails is reported, and the others still run. */
export async function run(workshop: RunContext, options: RunOptions = {}): Promise<RunReport> {
  const { config } = workshop;
  const sources = fetchable(config, options.sources);
  const shared = sourceOptions(options);
  const runs = new Map<Source, SourceRun>();
  await eachConcurrently(sources, config.parallelSources, async (source) => {
    const outcome = options.signal?.aborted
      ? notRun(source, "interrupted")
      : await runSource(workshop, source, shared).catch((error: unknown) => notRun(source, "failed", failureOf(error)));
    runs.set(source, outcome);
  });
  await workshop.alerts.deliver();
  return { sources: sources.map((source) => runs.get(source) as SourceRun) };
}

/** Says what `run` would fetch. It requests no page and writes nothing. */
export async function planRun(
  workshop: Workshop,
  config: Config,
  options: RunOptions = {},
): Promise<{ sources: SourcePlan[] }> {
  const shared = sourceOptions(options);
  const sources: SourcePlan[] = [];
  for (const source of fetchable(config, options.sources)) sources.push(await planSource(workshop, source, shared));
  return { sources };
}

function sourceOptions({ window, limit, type = true, signal, now = new Date() }: RunOptions): SourceRunOptions {
  const asked = window === undefined ? undefined : parseWindow(window, "--window");

  if (asked && (asked.start.getUTCFullYear() < 1995 || asked.start.getUTCFullYear() >= 2200)) {
    throw new UsageError("bad_window", `--window: ${window} is no plausible date.`, { remedy: "Check the year." });
  }
  return { window: asked, limit, type, signal, now, pacer: createPacer() };
}

function fetchable(config: Config, names: readonly string[] = []): Source[] {
  const sources = sourcesNamed(config, names);
  const idle = sources.find(({ urls }) => urls === undefined);
  if (idle && names.length > 0) {
    throw new UsageError("nothing_to_fetch", `The source ${idle.name} has nothing to fetch.`, {
      remedy: `Give it \`urls\`, or fill it with \`scrapehouse backfill FILE --source ${idle.name}\`.`,
    });
  }
  return sources.filter(({ urls }) => urls !== undefined);
}

export interface TypeOptions {
  sources?: readonly string[] | undefined;
  /** Also looks through all of raw for pages whose observations were deleted. */
  rescan?: boolean | undefined;
  signal?: AbortSignal | undefined;
}

export interface SourceTyping extends TypeCounts {
  source: string;
  failure: Failure | null;
}

/** The typing stage alone. */
export async function typeSources(
  workshop: Workshop,
  config: Config,
  options: TypeOptions = {},
): Promise<{ sources: SourceTyping[] }> {
  const sources: SourceTyping[] = [];
  for (const source of sourcesNamed(config, options.sources))
    sources.push(await typeAndReport(workshop, source, options));
  return { sources };
}

export function typeAndReport(workshop: Workshop, source: Source, options: TypeOptions): Promise<SourceTyping> {
  return typeSource(workshop, source, options).then(
    (counts) => ({ source: source.name, ...counts, failure: null }),
    (error: unknown) => ({ source: source.name, ...nothingTyped(), failure: failureOf(error) }),
  );
}
