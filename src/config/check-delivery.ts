import type { z } from "zod";
import type { ProviderSettings } from "./provider-schema.js";
import type { sourceSchema } from "./source-schema.js";

type WrittenSource = z.output<typeof sourceSchema>;

/** Why a provider cannot deliver by webhook. */
export function providerDeliveryProblem({ type, template }: ProviderSettings): string | undefined {
  if (type === "shifter" || type === "scraperapi" || template?.includes("{webhook}")) return undefined;
  return type === "generic"
    ? "the provider's template needs {webhook}, where the callback's URL goes."
    : `${type} has no webhook. Remove this setting, or use shifter, scraperapi or generic.`;
}

/** Why a source cannot have its own `delivery`, or its provider's. */
export function sourceDeliveryProblem(
  source: WrittenSource,
  provider: ProviderSettings | undefined,
): string | undefined {
  if (!source.delivery && !provider?.delivery) return undefined;
  if (source.via === undefined) return "only a provider calls back. Name one with `via`.";
  if (provider?.type === "scraperapi" && (source.headers || source.userAgent)) {
    return "`headers` and `userAgent` are not sent with ScraperAPI's async jobs. Remove them, or the delivery.";
  }
  return source.delivery && provider && providerDeliveryProblem(provider);
}
