import { type Pin, pinAt, spellPins } from "../config/pins.js";
import { parseWindow, windowOf } from "../core/window.js";
import { statement } from "../db/statement.js";
import { KINDS } from "../observe/kinds.js";
import type { ReplayDiff } from "./diff.js";
import type { ReplayPlan } from "./plan-replay.js";
import type { Stage } from "./stage.js";

const MOST_BROKEN_SHARE = 0.02;

/** Why a replay would do more harm than it may without `force`. */
export interface Refusal {
  broken: number;
  okBefore: number;
  /** Where the extractor reads only a newer layout: the first window of it, and the pin that keeps both. */
  safeSince?: string;
  datedPin?: string;
}

interface WindowTally {
  start: Date;
  okBefore: number;
  broken: number;
  fixed: number;
}

const isTooMany = (broken: number, okBefore: number): boolean => broken > okBefore * MOST_BROKEN_SHARE;

/** Runs after `diffStage`, in its transaction. */
export async function guard({ connection: tx, plan }: Stage, diff: ReplayDiff): Promise<Refusal | undefined> {
  const { mainField } = KINDS[plan.source.kind];
  const refusal = { broken: diff.fields[mainField]?.broken ?? 0, okBefore: diff.okBefore };
  if (!isTooMany(refusal.broken, refusal.okBefore)) return undefined;
  const windows = await tx.rows<WindowTally>(statement("replay-windows"), [mainField]);
  const safe = windows.slice(windows.findLastIndex(({ broken, okBefore }) => isTooMany(broken, okBefore)) + 1);
  const first = safe[0];
  if (!first || !safe.some(({ fixed, okBefore }) => fixed + okBefore > 0)) return refusal;
  const safeSince = windowOf(first.start, first.start.getUTCHours() === 0 ? plan.source.window : "hour");
  return { ...refusal, safeSince, datedPin: spellPins(pinsFrom(plan, safeSince)) };
}

/** The source's own pins before the window `since`, and the plan's from there on. */
export function pinsFrom({ source, pins }: ReplayPlan, since: string): Pin[] {
  const { start } = parseWindow(since);
  const last = new Date(start.getTime() - 1);
  const until = parseWindow(windowOf(last, start.getUTCHours() === 0 ? "day" : "hour"));
  const joined = [
    ...source.pins.filter((pin) => pin.until && pin.until.end < start),
    { ...pinAt(source.pins, last), until },
    ...pins.filter((pin) => !pin.until || pin.until.end > start),
  ];
  return joined.filter((pin, index) => pin.name !== joined[index + 1]?.name);
}
