import type { NullRate, ReplayEntry } from "../../index.js";
import { type Chart, chart, seconds } from "./chart.js";
import type { Markup } from "./elements.js";
import { share } from "./wording.js";

/** A line for each field, a band for each extractor version, and a mark where each replay was applied. */
export function nullRateChart(rates: NullRate[], replays: ReplayEntry[]): Markup {
  const windows = new Map<number, NullRate[]>();
  for (const rate of rates) {
    const time = seconds(rate.windowStart);
    windows.set(time, [...(windows.get(time) ?? []), rate]);
  }
  const times = [...windows.keys()];
  const series = [...new Set(rates.map(({ field }) => field))].map((field) => {
    const points = [...windows.values()].map((window) => window.find((rate) => rate.field === field));
    return {
      label: field,
      values: points.map((rate) => (rate ? (100 * rate.nulls) / rate.rows : null)),
      texts: points.map((rate) => `${share(rate?.nulls ?? 0, rate?.rows ?? 0)}${rate?.drifting ? ", drifting" : ""}`),
    };
  });
  const bands: NonNullable<Chart["bands"]> = [];
  for (const [time, window] of windows) {
    const label = [...new Set(window.flatMap(({ extractors }) => extractors))].sort().join(" + ");
    if (label !== bands.at(-1)?.label) bands.push({ time, label });
  }
  const marks = replays
    .map(({ id, appliedAt, undoneAt }) => ({
      time: seconds(appliedAt),
      label: `replay ${id}${undoneAt ? ", undone" : ""}`,
    }))
    .filter(({ time }) => time >= (times[0] ?? 0))
    .reverse();
  return chart("Rows without a value, by field and window", { unit: "percent", times, series, bands, marks });
}
