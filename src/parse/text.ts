import type { Parsed } from "./parsed.js";

/** Text is kept as it is. Only a blank one is missing. */
export function parseText(raw: string): Parsed<{ value: string }> {
  return raw.trim() === "" ? { status: "missing", reason: "empty", raw } : { status: "ok", value: raw, raw };
}
