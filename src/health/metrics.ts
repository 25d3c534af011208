import { type Config, isFetched } from "../config/config.js";
import type { Session } from "../db/connection.js";
import { statement } from "../db/statement.js";
import { IS_GOOD_RUN } from "./status.js";

/** `fetched`, `landed`, `duplicate` and `credits` are sums over all of its runs. */
export interface SourceMetrics {
  source: string;
  /** False for a source that only backfill fills, and so has no run to miss. */
  fetches: boolean;
  fetched: number;
  landed: number;
  duplicate: number;
  credits: number;
  lastGoodRunAt: Date | null;
  /** Of the newest window in which it ran. Infinite if credits bought no `ok` row, and null if it never ran. */
  creditsPerOkRow: number | null;
  /** The longest wait between fetching and landing, in that window. */
  loadLagSeconds: number;
  queueDepth: number;
  queueLagSeconds: number;
  deadLetters: number;
  alerts: number;
}

export interface Metrics {
  sources: SourceMetrics[];
  /** In each source's newest counted window. */
  fields: { source: string; field: string; extractorVersion: string; rows: number; nullShare: number }[];
}

/** What a monitor asks for every few seconds, so its cost must not grow with the observations. */
export function readMetrics(db: Session, config: Config): Promise<Metrics> {
  const names = [...config.sources.keys()];
  return db.transaction(async (tx) => {
    type Row = Omit<SourceMetrics, "fetches" | "deadLetters" | "alerts">;
    const rows = await tx.rows<Row>(statement("metrics-sources", { isGood: IS_GOOD_RUN }), [names]);
    const countOpen = async (table: string, closedAt: string): Promise<Map<string, number>> => {
      const counts = await tx.rows<{ source: string; open: number }>(
        `select source, count(*)::int as open from ${table} where ${closedAt} is null group by source`,
      );
      return new Map(counts.map(({ source, open }) => [source, open]));
    };
    const letters = await countOpen("dead_letter", "resolved_at");
    const alerts = await countOpen("scrape_alert", "cleared_at");
    const sources = [...config.sources.values()].map((source) => ({
      ...(rows.find((row) => row.source === source.name) as Row),
      fetches: isFetched(source),
      deadLetters: letters.get(source.name) ?? 0,
      alerts: (alerts.get(source.name) ?? 0) + ((source.via && alerts.get(`providers.${source.via}`)) || 0),
    }));
    return { sources, fields: await tx.rows<Metrics["fields"][number]>(statement("metrics-fields"), [names]) };
  });
}
