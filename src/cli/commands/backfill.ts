import type { Outcome, Program } from "../command.js";
import { EXIT, exitCodeOf } from "../exit-code.js";
import type { Invocation } from "../invocation.js";
import { table } from "../print/table.js";
import { deadLetterHint, typingCells } from "./run.js";

interface BackfillFlags {
  source: string;
  type: boolean;
}

export function addBackfillCommand(program: Program): void {
  program
    .define("backfill", "load files of old responses through COPY, then type them", [
      "backfill history.jsonl.gz --source shop",
    ])
    .argument("<path...>", "files or folders of JSON Lines, plain or gzipped")
    .requiredOption("--source <name>", "the source that they belong to")
    .option("--no-type", "only land them")
    .action(program.does(backfill));
}

async function backfill(invocation: Invocation, { source, type }: BackfillFlags, paths: string[]): Promise<Outcome> {
  const signal = invocation.stopSignal();
  const report = await (await invocation.warehouse()).backfill({ source, paths, type, signal });
  const { received, landed, duplicate, dead } = report;
  return {
    json: report,
    lines: [
      table([{ source, received, landed, duplicate, dead, ...(type && typingCells(report)) }]),
      dead > 0 && deadLetterHint(dead),
      signal.aborted && "It was stopped before the end. Run it again to load the rest.",
    ],
    failed: [report],
    exitCode: signal.aborted ? EXIT.failed : exitCodeOf([report], dead > 0),
  };
}
