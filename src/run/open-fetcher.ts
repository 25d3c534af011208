import type { Source } from "../config/config.js";
import type { Fetcher } from "../source/fetcher.js";
import type { Pacer } from "../source/http/pacer.js";

const DEFAULT_TIMEOUT_MS = 30_000;

export type FetchSettings = Pick<Source, "retry" | "robots" | "rateLimitMs" | "timeoutMs" | "userAgent" | "headers">;

/** undici is loaded here, so that commands which fetch nothing do not pay for it. */
export async function openFetcher(settings: FetchSettings, pacer?: Pacer): Promise<Fetcher> {
  const { createDirectFetcher } = await import("../source/http/direct-fetcher.js");
  const { retry, robots, userAgent, headers, rateLimitMs = 0, timeoutMs = DEFAULT_TIMEOUT_MS } = settings;
  return createDirectFetcher({ retry, robots, userAgent, headers, rateLimitMs, timeoutMs, pacer });
}
