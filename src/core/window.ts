import { UsageError } from "./errors.js";
import { HOUR_MS } from "./time-units.js";

export type WindowSize = "day" | "hour";

/** A schedule slot in UTC. `end` is the start of the next one. */
export interface Window {
  label: string;
  start: Date;
  end: Date;
}

const LABEL = /^(\d{4}-\d{2}-\d{2})(?:T(\d{2}))?$/;

const twoDigits = (number: number): string => (number < 10 ? `0${number}` : `${number}`);

/** The label of the window in which an instant lies: `2026-03-01` or `2026-03-01T14`. */
export function windowOf(instant: Date, size: WindowSize = "day"): string {
  const year = instant.getUTCFullYear();
  if (!(year >= 1000 && year <= 9999)) return instant.toISOString().slice(0, size === "day" ? 10 : 13);
  // A backfill asks for every record, and `toISOString` takes several times as long.
  const day = `${year}-${twoDigits(instant.getUTCMonth() + 1)}-${twoDigits(instant.getUTCDate())}`;
  return size === "day" ? day : `${day}T${twoDigits(instant.getUTCHours())}`;
}

/** The window that a label names, or undefined if it names none (`2026-02-30`, `yesterday`). */
export function readWindow(label: string): Window | undefined {
  const match = LABEL.exec(label);
  if (!match) return undefined;
  const size = match[2] === undefined ? "day" : "hour";
  const start = new Date(`${match[1]}T${match[2] ?? "00"}:00:00Z`);
  if (Number.isNaN(start.getTime()) || windowOf(start, size) !== label) return undefined;
  return { label, start, end: new Date(start.getTime() + (size === "day" ? 24 : 1) * HOUR_MS) };
}

/** As `readWindow`, for a label that a person gave under the name `what`. */
export function parseWindow(label: string, what = "window"): Window {
  const window = readWindow(label);
  if (window) return window;
  throw new UsageError("bad_window", `${what}: "${label}" is not a window.`, {
    remedy: "Write a UTC day, like 2026-03-01, or a UTC hour, like 2026-03-01T14.",
  });
}
