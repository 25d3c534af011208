import type { SourceStatus } from "../../index.js";
import { durationMs, type Outcome, type Program } from "../command.js";
import { EXIT } from "../exit-code.js";
import type { Invocation } from "../invocation.js";
import { describeAlerts, describeCosts } from "../print/costs.js";
import { duration, percent, size } from "../print/format.js";
import { table } from "../print/table.js";

export function addStatusCommand(program: Program): void {
  program
    .define("status", "each source's last run, how well it was read, its cost and its alerts", [
      "status",
      "status --max-age 26h",
    ])
    .argument("[source...]", "default: every source")
    .option("--max-age <duration>", "exit 3 if a source has had no good run within this time", durationMs)
    .action(program.does(status));
}

const ago = (instant: Date): string => `${duration(Date.now() - instant.getTime())} ago`;

async function status(invocation: Invocation, { maxAge }: { maxAge?: number }, names: string[]): Promise<Outcome> {
  const report = await (await invocation.warehouse()).status({ sources: names, maxAgeMs: maxAge });
  const { sources, bytes } = report;
  return {
    json: report,
    lines: [
      sources.length > 0 ? table(sources.map(cells)) : "The configuration has no source.",
      ...describeCosts(sources),
      `On disk: raw ${size(bytes.raw)}, typed ${size(bytes.typed)}, current ${size(bytes.current)}, undo ${size(bytes.undo)}, dead letters ${size(bytes.deadLetters)}.`,
      ...sources.map(({ source, lastRun }) => lastRun?.error && `In the last run of ${source}: ${lastRun.error}`),
      ...sources.map(
        ({ source, overdue, lastCompletedAt }) =>
          overdue &&
          `${source} is overdue: ${lastCompletedAt ? `its last good run finished ${ago(lastCompletedAt)}` : "it has had no good run"}.`,
      ),
      ...describeAlerts(sources),
    ],
    exitCode: sources.some(({ overdue }) => overdue) ? EXIT.attention : EXIT.ok,
  };
}

function cells({
  source,
  extractor,
  state,
  lastRun,
  latestWindow,
  ok,
  missing,
  unparseable,
  untyped,
  deadLetters,
}: SourceStatus) {
  return {
    source,
    extractor,
    state,
    "last run": lastRun && ago(lastRun.progressAt),
    window: latestWindow,
    rows: ok + missing + unparseable,
    ok: percent(ok, ok + missing + unparseable),
    untyped,
    "dead letters": deadLetters,
  };
}
