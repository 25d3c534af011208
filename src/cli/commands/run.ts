import type { Command } from "commander";
import { type PassReport, type SourcePlan, type SourceRun, type SourceTyping, shellWord } from "../../index.js";
import { type Outcome, type Program, wholeNumber } from "../command.js";
import { EXIT, exitCodeOf } from "../exit-code.js";
import type { Invocation } from "../invocation.js";
import { counted } from "../print/format.js";
import { table } from "../print/table.js";

interface RunFlags {
  window?: string;
  limit?: number;
  dryRun?: boolean;
  distribute?: boolean;
  acceptDelisting?: boolean;
}

const NOTHING_TO_FETCH = "No source has anything to fetch. Give one `urls` or a `board` in the configuration.";

export function addRunCommands(program: Program): void {
  const fetching = (command: Command, type: boolean): Command =>
    command
      .argument("[source...]", "default: every source that has something to fetch")
      .option("--window <window>", "the schedule slot, a UTC day or hour (default: the present one)")
      .option("--limit <n>", "request at most this many pages of each source", wholeNumber)
      .option("--dry-run", "say what would be fetched and what it would cost")
      .option("--distribute", "leave the work to `scrapehouse worker` processes")
      .option("--accept-delisting", "close postings even if a listing is empty, or lacks over half of them")
      .action(program.does((invocation, flags: RunFlags, sources: string[]) => run(invocation, flags, sources, type)));
  fetching(
    program.define("run", "the nightly job: land what is due, type it, and check for drift", [
      "run",
      "run shop --limit 10",
    ]),
    true,
  );
  fetching(
    program.define("land", "fetch and store pages, without typing them", ["land shop --window 2026-03-01"]),
    false,
  );
  program
    .define("type", "type the stored pages that have no reading yet", ["type shop"])
    .argument("[source...]", "default: every source")
    .option("--rescan", "also look through all of raw for pages whose observations were deleted")
    .action(program.does(type));
}

async function run(
  invocation: Invocation,
  { window, limit, dryRun, distribute, acceptDelisting }: RunFlags,
  sources: string[],
  type: boolean,
): Promise<Outcome> {
  const warehouse = await invocation.warehouse();
  if (dryRun) {
    const plan = await warehouse.planRun({ sources, window, limit });
    return { json: plan, lines: plan.sources.length > 0 ? describePlans(plan.sources) : [NOTHING_TO_FETCH] };
  }
  const report = await warehouse.run({
    sources,
    window,
    limit,
    type,
    distribute,
    acceptDelisting,
    signal: invocation.stopSignal(),
  });
  const runs = report.sources;
  const wasStopped = runs.some(({ status }) => status === "interrupted");
  return {
    json: report,
    lines: runs.length > 0 ? describeRuns(runs, type) : [NOTHING_TO_FETCH],
    failed: runs,
    exitCode: wasStopped ? EXIT.failed : exitCodeOf(runs, runs.some(needsAttention)),
  };
}

function needsAttention({ errors, drift, passes }: SourceRun): boolean {
  // An incomplete pass is never held, so one that finds nothing would otherwise pass for a good night.
  const isBroken = ({ outcome, failed, seen }: PassReport) =>
    failed || outcome === "held" || (outcome === "incomplete" && seen === 0);
  return errors > 0 || drift.length > 0 || passes.some(isBroken);
}

const listingName = ({ board, market }: PassReport): string => `the listing ${board ? `of ${board} ` : ""}in ${market}`;

function describePostings({ source, passes, ...counts }: SourceRun): Outcome["lines"] {
  const doubtful = passes.filter(({ outcome }) => outcome !== "complete");
  return [
    counts.new + counts.reopened + counts.closed > 0 &&
      `${source}: ${counted(counts.new, "new posting")}, ${counts.reopened} reopened, ${counts.closed} closed.`,
    ...doubtful.map((pass) => `${source}: ${listingName(pass)} is ${pass.outcome}, and closes nothing: ${pass.reason}`),
  ];
}

function describeRuns(runs: SourceRun[], withTyping: boolean): Outcome["lines"] {
  const errors = runs.reduce((sum, run) => sum + run.errors, 0);
  const rows = runs.map((run) => ({
    source: run.source,
    window: run.window,
    status: run.status,
    landed: run.landed,
    skipped: run.skipped + run.duplicate,
    dead: run.errors,
    ...(withTyping && typingCells(run)),
    ...(runs.some(({ credits }) => credits > 0) && { credits: run.credits, wasted: run.creditsWasted }),
  }));
  return [
    table(rows),
    ...runs.flatMap(describePostings),
    ...runs.map(
      ({ source, unchanged, creditsSaved }) =>
        unchanged > 0 &&
        `${source}: ${counted(unchanged, "page was", "pages were")} unchanged${creditsSaved > 0 ? `, which saved ${counted(creditsSaved, "credit")}` : ""}.`,
    ),
    errors > 0 && deadLetterHint(errors),
    ...runs.map(
      ({ source, drift }) =>
        drift[0] &&
        `${source} has been drifting since ${drift[0].since}. See how: scrapehouse drift ${shellWord(source)}`,
    ),
    ...runs.map(
      ({ source, outstanding }) =>
        outstanding > 0 &&
        `${source}: ${counted(outstanding, "job is", "jobs are")} outstanding. \`scrapehouse serve\` lands each as it calls back.`,
    ),
    ...runs.map(
      ({ source, status, seen, outstanding, passes }) =>
        status === "completed" && seen + outstanding + passes.length === 0 && `${source} lists no URL yet.`,
    ),
    runs.some(({ status }) => status === "interrupted") && "Run it again to go on where it stopped.",
  ];
}

function describePlans(plans: SourcePlan[]): Outcome["lines"] {
  return [
    table(
      plans.map(({ source, window, due, skipped, errors, credits, account, creditsLeft }) => ({
        source,
        window,
        "to fetch": due,
        skipped,
        "bad rows": errors,
        ...(plans.some((plan) => plan.account) && { credits, account, "budget left": creditsLeft }),
      })),
    ),
    ...plans.map(
      ({ source, isListingUnread }) =>
        isListingUnread && `${source} is not counted, as reading its listing would cost credits.`,
    ),
    ...plans.flatMap(describeListingFaults),
    ...describeShortfalls(plans),
    ...plans.flatMap(({ source, due, samples }) =>
      due === 0 ? [] : ["", `${source} would begin with:`, ...samples.map(({ url, market }) => `  ${market}  ${url}`)],
    ),
  ];
}

function describeListingFaults({ source, passes }: SourcePlan): string[] {
  return passes
    .filter(({ failed, seen }) => failed || seen === 0)
    .map(
      (pass) =>
        `${source}: ${listingName(pass)} shows ${counted(pass.seen, "posting")}${pass.reason ? `: ${pass.reason}` : "."}`,
    );
}

/** Sources share their account's budget, so each may fit while all of them do not. */
function describeShortfalls(plans: SourcePlan[]): string[] {
  const lines = plans.flatMap(({ account, window, creditsLeft }) => {
    const sharing = plans.filter((plan) => plan.account === account && plan.window === window);
    const credits = sharing.reduce((sum, plan) => sum + plan.credits, 0);
    return creditsLeft !== null && credits > creditsLeft
      ? [
          `The run would stop early: it needs ${counted(credits, "credit")} of ${account}, and maxCredits leaves ${creditsLeft}.`,
        ]
      : [];
  });
  return [...new Set(lines)];
}

async function type(invocation: Invocation, { rescan }: { rescan?: boolean }, sources: string[]): Promise<Outcome> {
  const signal = invocation.stopSignal();
  const report = await (await invocation.warehouse()).type({ sources, rescan, signal });
  const rows = report.sources.map((typing) => ({ source: typing.source, typed: typing.typed, ...typingCells(typing) }));
  return {
    json: report,
    lines: [table(rows)],
    failed: report.sources,
    exitCode: signal.aborted ? EXIT.failed : exitCodeOf(report.sources),
  };
}

export function typingCells({ ok, missing, unparseable }: SourceTyping): Record<string, number> {
  return { ok, missing, unparseable };
}

export function deadLetterHint(count: number): string {
  return `${counted(count, "input")} could not land. See why: scrapehouse dead-letters`;
}
