import type { SourceStatus } from "../../index.js";
import { clipped, counted, duration, number } from "./format.js";
import { table } from "./table.js";

const WIDTH = 100;

/** The newest window of each source that has run. */
export function describeCosts(sources: readonly SourceStatus[]): string[] {
  const costs = sources.flatMap(({ cost, queue }) => (cost ? { ...cost, queue } : []));
  const rows = costs.map((cost) => ({
    source: cost.source,
    window: cost.windowLabel,
    fetched: cost.fetched,
    landed: cost.landed,
    duplicate: cost.duplicate,
    queue: cost.queue.depth,
    lag: cost.loadLagMs < 1000 ? `${cost.loadLagMs} ms` : duration(cost.loadLagMs),
    credits: cost.credits,
    wasted: cost.creditsWasted,
    "per ok": cost.creditsPerOkRow === null ? null : Number(cost.creditsPerOkRow).toFixed(2),
  }));
  const savings = costs
    .filter(({ unchanged }) => unchanged > 0)
    .map(
      ({ source, unchanged, creditsSaved }) =>
        `${source}: ${number(unchanged)} unchanged${creditsSaved > 0 ? `, which saved ${counted(creditsSaved, "credit")}` : ""}.`,
    );
  return rows.length > 0 ? ["", table(rows), "", ...savings] : [];
}

/** An account's alert is shown once, however many sources share the account. */
export function describeAlerts(sources: readonly SourceStatus[]): string[] {
  const alerts = new Map(sources.flatMap((source) => source.alerts).map((alert) => [alert.id, alert]));
  return [...alerts.values()].flatMap(({ source, topic, message, openedAt }) => [
    "",
    `Alert for ${source}, open for ${duration(Date.now() - openedAt.getTime())}: ${topic}`,
    ...wrapped(clipped(message.split("\n")[0] ?? "", 4 * WIDTH)),
  ]);
}

function wrapped(text: string): string[] {
  const lines = text.match(new RegExp(`\\S.{0,${WIDTH - 3}}(?=\\s|$)|\\S+`, "g")) ?? [];
  return lines.map((line) => `  ${line.trimEnd()}`);
}
