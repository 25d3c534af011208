import type { PruneReport } from "../../index.js";
import { durationMs, type Outcome, type Program } from "../command.js";
import { EXIT } from "../exit-code.js";
import type { Invocation } from "../invocation.js";
import { counted, size } from "../print/format.js";
import { table } from "../print/table.js";

interface PruneFlags {
  dryRun?: boolean;
  archive?: string;
  wait?: number;
}

export function addPruneCommand(program: Program): void {
  program
    .define("prune", "drop the months that are older than `retention` allows", [
      "prune --dry-run",
      "prune --archive ./archive",
    ])
    .option("--dry-run", "only show what would go")
    .option("--archive <folder>", "first write what is dropped into this folder, and check it")
    .option("--wait <duration>", "how long to wait for open transactions on a table (default: 30s)", durationMs)
    .action(program.does(prune));
}

async function prune(invocation: Invocation, { dryRun, archive, wait }: PruneFlags): Promise<Outcome> {
  const report = await (await invocation.warehouse()).prune({ dryRun, archive, waitMs: wait });
  const { partitions, stranded } = report;
  const restores = new Set(
    partitions.flatMap(({ kept, archives }) => (kept ? [] : archives.map(({ restore }) => restore))),
  );
  return {
    json: report,
    lines: [
      ...summary(report),
      ...partitions.map(({ table, month, kept }) => kept && `Kept ${table} of ${month}. ${kept.message}`),
      ...stranded.map((name) => `${name} is still detached, so its rows cannot be seen. Run prune again.`),
      restores.size > 0 && "\nThe archive was read back and checked. To restore:",
      ...[...restores].map((command) => `  ${command}`),
    ],
    exitCode: stranded.length > 0 || partitions.some(({ kept }) => kept) ? EXIT.attention : EXIT.ok,
  };
}

function summary({ dryRun, retention, partitions, undo, stages }: PruneReport): Outcome["lines"] {
  if (!retention.rawDays && !retention.observationDays) {
    return [
      "Everything is kept: the configuration sets no `retention`, such as { rawDays: 90, observationDays: 1825 }.",
    ];
  }
  const kept = (days: number | null): string => (days ? `for ${counted(days, "day")}` : "for ever");
  const going = partitions.filter(({ kept }) => !kept);
  const total = (key: "rows" | "bytes"): number => going.reduce((sum, each) => sum + each[key], 0);
  const dropped = dryRun ? "Would drop" : "Dropped";
  const cells = partitions.map(({ table, month, rows, bytes, kept }) => {
    return { table, month, rows, size: size(bytes), outcome: kept ? "kept" : dropped.toLowerCase() };
  });
  return [
    `Raw is kept ${kept(retention.rawDays)}, and observations ${kept(retention.observationDays)}.`,
    partitions.length > 0 ? table(cells) : "No month is wholly older than that.",
    going.length > 0 &&
      `${dropped} ${counted(going.length, "partition")}: ${counted(total("rows"), "row")}, ${size(total("bytes"))}.`,
    undo.rows > 0 && `${dropped} what was kept for undo of ${counted(undo.rows, "response")}: ${size(undo.bytes)}.`,
    ...undo.replays.map(
      ({ id, source }) => `Replay ${id} of ${source} ${dryRun ? "could" : "can"} no longer be undone.`,
    ),
    ...stages.map(({ source, bytes }) => `${dropped} what a killed replay of ${source} had staged: ${size(bytes)}.`),
  ];
}
