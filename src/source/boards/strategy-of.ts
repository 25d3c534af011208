import type { Source } from "../../config/config.js";
import type { Strategy } from "../../core/strategy.js";

/** Undefined for a source that has a list of URLs, or nothing to fetch. */
export async function strategyOf(source: Source): Promise<Strategy | undefined> {
  return source.strategy;
}

export function pacedAs(source: Source, strategy: Strategy | undefined): Source {
  return { ...source, rateLimitMs: source.rateLimitMs ?? strategy?.rateLimitMs };
}
