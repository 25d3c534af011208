import type { Config, Source } from "../../config/config.js";
import { shellWord } from "../../core/shell-word.js";
import { windowOf } from "../../core/window.js";
import type { Connection } from "../../db/connection.js";
import { KINDS } from "../../observe/kinds.js";
import { type Cause, causeOf, type DriftSample, samplesOf } from "./evidence.js";
import { ALL_MARKETS, type Signal } from "./judge.js";
import { latestVerdicts, type StoredVerdict } from "./measure-source.js";

/** One drift that is going on. */
export interface DriftFinding extends Cause {
  source: string;
  signal: Signal;
  field: string;
  /** The markets in which it is conclusive. Empty if only all of them together are. */
  markets: string[];
  /** The first window that shows it, and the latest. */
  since: string;
  window: string;
  /** `bad` of `rows` rows show it, where a share of `expected` was usual. For `row_count`, `expected` is in rows. */
  rows: number;
  bad: number;
  expected: number;
  summary: string;
  samples: DriftSample[];
  /** The command to type. */
  next: string;
}

/** A market or a signal that a short run did not reach keeps its verdict for this many windows. */
const RECENT_WINDOWS = 3;
const SIGNALS: Signal[] = ["row_count", "scale", "currency", "same_value", "nulls"];

export async function findingsOf(tx: Connection, config: Config, source: Source): Promise<DriftFinding[]> {
  const verdicts = await latestVerdicts(tx, source, "infinity", RECENT_WINDOWS);
  const latestMs = Math.max(
    ...verdicts.filter(({ signal }) => signal === "nulls").map(({ windowStart }) => windowStart.getTime()),
  );
  const isStillRead = (field: string): boolean =>
    verdicts.some((each) => each.field === field && each.windowStart.getTime() >= latestMs);
  const drifting = verdicts.filter(({ since, field }) => since && isStillRead(field));
  const { mainField } = KINDS[source.kind];
  const findings: DriftFinding[] = [];
  for (const signal of SIGNALS) {
    const ofSignal = drifting.filter((verdict) => verdict.signal === signal);
    const fields = [...new Set(ofSignal.map((verdict) => verdict.field))];
    for (const field of fields.sort((a, b) => Number(b === mainField) - Number(a === mainField))) {
      findings.push(
        await describe(
          tx,
          config,
          source,
          ofSignal.filter((verdict) => verdict.field === field),
        ),
      );
    }
  }
  return findings;
}

async function describe(
  tx: Connection,
  config: Config,
  source: Source,
  verdicts: StoredVerdict[],
): Promise<DriftFinding> {
  const verdict = verdicts.find(({ market }) => market === ALL_MARKETS) ?? (verdicts[0] as StoredVerdict);
  const { signal, field, rows, bad } = verdict;
  const samples = await samplesOf(tx, source, verdict);
  const facts = {
    source: source.name,
    signal,
    field,
    markets: verdicts.map(({ market }) => market).filter((market) => market !== ALL_MARKETS),
    since: windowOf(new Date(Math.min(...verdicts.map(({ since }) => since?.getTime() ?? Infinity))), source.window),
    window: windowOf(verdict.windowStart, source.window),
    rows,
    bad,
    expected: verdict.expected ?? 0,
    ...(await causeOf(tx, config, source, verdict, samples)),
    samples,
  };
  const where = verdict.market === ALL_MARKETS ? "" : ` in ${verdict.market}`;
  return {
    ...facts,
    summary: `${symptomOf(facts, where)}, since ${facts.since}. ${blameOf(facts)}`,
    next: nextCommand(facts, config),
  };
}

type Facts = Omit<DriftFinding, "summary" | "next">;

function symptomOf({ signal, field, rows, bad, expected }: Facts, where: string): string {
  const share = `${bad} of ${rows} rows${where}`;
  const usual = `usually ${Math.round(expected * 100)}%`;
  return {
    nulls: `${field} is missing or unparseable in ${share} (${Math.round((100 * bad) / rows)}%, ${usual})`,
    scale: `${field} moved eightfold or more in ${share}`,
    currency: `${field} changed currency in ${share}`,
    same_value: `one ${field} stands in ${share} (${usual})`,
    row_count: `the number of rows fell to ${rows}, from about ${Math.round(expected)}`,
  }[signal];
}

function blameOf({ cause, signal, extractor, healthyExtractor }: Facts): string {
  if (cause === "extractor") return `The extractor changed, from ${healthyExtractor} to ${extractor}.`;
  const site = signal === "row_count" ? "The site, or the list of URLs, changed" : "The site changed";
  return extractor === healthyExtractor
    ? `${site}: ${extractor} is as it was.`
    : `${site}: ${healthyExtractor} reads these pages no better.`;
}

function nextCommand({ source, signal, cause, healthyExtractor, since, samples }: Facts, config: Config): string {
  const name = shellWord(source);
  if (cause === "extractor" && healthyExtractor && config.extractors.has(healthyExtractor)) {
    return `scrapehouse replay --extractor ${shellWord(healthyExtractor)} --source ${name} --since ${since} --dry-run`;
  }
  // No rule can mend a page that is not there.
  const [first] = samples;
  if (first && samples.every(({ note }) => note === "gone")) return `scrapehouse explain ${shellWord(first.url)}`;
  return signal === "row_count" ? `scrapehouse status ${name}` : `scrapehouse repair --source ${name}`;
}
