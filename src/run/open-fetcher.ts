import type { Config, Source } from "../config/config.js";
import type { Fetcher } from "../source/fetcher.js";
import type { Pacer } from "../source/http/pacer.js";

import type { Outlets } from "./outlets.js";
import type { RunContext } from "./run-context.js";

const DEFAULT_CONCURRENCY = 4;
const DEFAULT_TIMEOUT_MS = 30_000;

export type FetchSettings = Pick<Source, "retry" | "robots" | "rateLimitMs" | "timeoutMs" | "userAgent" | "headers">;

/** undici is loaded here, so that commands which fetch nothing do not pay for it. */
export async function openFetcher(settings: FetchSettings, pacer?: Pacer): Promise<Fetcher> {
  const { createDirectFetcher } = await import("../source/http/direct-fetcher.js");
  const { retry, robots, userAgent, headers, rateLimitMs = 0, timeoutMs = DEFAULT_TIMEOUT_MS } = settings;
  return createDirectFetcher({ retry, robots, userAgent, headers, rateLimitMs, timeoutMs, pacer });
}

export function openSourceFetcher(
  _context: RunContext,
  source: Source,
  _window: string,
  outlets: Outlets,
): Promise<Fetcher> {
  return openFetcher(source, outlets.pacer);
}

/** Through a provider, a source may by default use all of the account's slots. */
export function concurrencyOf({ providers }: Config, { concurrency, via = "" }: Source): number {
  return concurrency ?? providers[via]?.concurrency ?? DEFAULT_CONCURRENCY;
}

/** What one page is expected to cost. */
export function creditsPerPage({ providers }: Config, { via }: Source): number {
  return via === undefined ? 0 : (providers[via]?.creditsPerRequest ?? 1);
}
