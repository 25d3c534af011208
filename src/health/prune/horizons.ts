import type { Config } from "../../config/config.js";
import { DAY_MS } from "../../core/time-units.js";
import { monthOf } from "../../db/partitions.js";

/** The instants before which things are due to be pruned. Where one is absent, all is kept. */
interface Horizons {
  /** The start of the oldest month that stays. */
  raw: Date | undefined;
  observations: Date | undefined;
  /** Of a replay's time. It follows the shorter limit. */
  undo: Date | undefined;
}

export function horizons({ retention }: Config, now: Date): Horizons {
  const ago = (days: number): Date => new Date(now.getTime() - days * DAY_MS);
  const monthStart = (days: number | undefined) => (days === undefined ? undefined : monthOf(ago(days)).start);
  const shorter = Math.min(retention?.rawDays ?? Infinity, retention?.observationDays ?? Infinity);
  return {
    raw: monthStart(retention?.rawDays),
    observations: monthStart(retention?.observationDays),
    undo: shorter === Infinity ? undefined : ago(shorter),
  };
}
