import { type Outcome, type Program, wholeNumber } from "../command.js";
import type { Invocation } from "../invocation.js";
import { counted } from "../print/format.js";

export function addWorkerCommand(program: Program): void {
  program
    .define("worker", "take the work of `run --distribute` and `replay --distribute`, until stopped", [
      "worker",
      "worker --concurrency 16",
    ])
    .option("--concurrency <n>", "pages at a time (default: 4)", wholeNumber)
    .action(program.does(work));
}

async function work(invocation: Invocation, { concurrency }: { concurrency?: number }): Promise<Outcome> {
  const warehouse = await invocation.warehouse();
  const report = await warehouse.work({ concurrency, signal: invocation.stopSignal() });
  return {
    json: report,
    lines: [`The worker ${report.worker} has stopped, after ${counted(report.chunks, "chunk")}.`],
  };
}
