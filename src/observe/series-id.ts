import { hash } from "node:crypto";

/** The identity of a priced item (source, URL, market, item key) or of a posting (source, posting id). */
export function seriesId(...parts: string[]): string {
  return hash("sha256", parts.join("\0")).slice(0, 32);
}
