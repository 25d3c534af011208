import { type Config, type Source, sourcesNamed } from "../../config/config.js";
import type { Connection, Session } from "../../db/connection.js";
import type { Alert, Alerts } from "../alerts/alerts.js";
import { type DriftFinding, findingsOf } from "./findings.js";
import { measureSource } from "./measure-source.js";

export interface DriftOptions {
  sources?: readonly string[] | undefined;
  /** Declares the newest window the new normal: baselines start afresh from it. */
  accept?: boolean | undefined;
  now?: Date | undefined;
}

export interface DriftReport {
  findings: DriftFinding[];
  /** What was open before this check, and is over. */
  cleared: { source: string; topic: string }[];
}

const URLS_IN_ALERT = 3;

/** Measures, says what is drifting, and opens and clears alerts to match. */
export async function checkDrift(
  db: Session,
  alerts: Alerts,
  config: Config,
  options: DriftOptions = {},
): Promise<DriftReport> {
  const { accept = false, now = new Date() } = options;
  const report: DriftReport = { findings: [], cleared: [] };
  for (const source of sourcesNamed(config, options.sources)) {
    const findings = await db.transaction(async (tx) => {
      await measureSource(tx, source, now);
      if (accept) await acceptLatest(tx, source, now);
      return findingsOf(tx, config, source);
    });
    const cleared = await alerts.reconcile(source.name, "drift", findings.map(alertOf));
    report.findings.push(...findings);
    report.cleared.push(...cleared.map((topic) => ({ source: source.name, topic })));
  }
  return report;
}

/** Keeps `field_drift` current after typing, a replay or an undo. It raises no alert. */
export async function refreshDrift(db: Session, config: Config): Promise<void> {
  const changed = await db.transaction((tx) =>
    tx.rows<{ source: string }>("select distinct source from _uncounted_window"),
  );
  for (const source of changed.flatMap((row) => config.sources.get(row.source) ?? [])) {
    await db.transaction((tx) => measureSource(tx, source, new Date()));
  }
}

async function acceptLatest(tx: Connection, source: Source, now: Date): Promise<void> {
  await tx.execute(
    `insert into _accepted_window (source, window_start)
     select source, max(window_start) from _drift_verdict where source = $1 group by source on conflict do nothing`,
    [source.name],
  );
  await measureSource(tx, source, now);
}

const TOPICS: Record<DriftFinding["signal"], (field: string) => string> = {
  nulls: (field) => `rows without ${field}`,
  scale: (field) => `the scale of ${field}`,
  currency: (field) => `the currency of ${field}`,
  same_value: (field) => `one ${field} on most pages`,
  row_count: () => "the number of rows",
};

function alertOf({ signal, field, summary, samples, next }: DriftFinding): Alert {
  const lines = samples.slice(0, URLS_IN_ALERT).map(({ url, market, note }) => `  ${url} (${market}: ${note})`);
  return { topic: TOPICS[signal](field), message: [summary, ...lines, `  Next: ${next}`].join("\n") };
}
