import type { Source } from "../../config/config.js";
import { currentPin } from "../../config/pins.js";
import type { ProviderSettings } from "../../config/provider-schema.js";
import { extractionOf } from "./extract-rules.js";
import { generic } from "./generic.js";
import type { Provider, Terms } from "./provider.js";
import { scraperApi } from "./scraperapi.js";
import { scrapingBee } from "./scrapingbee.js";
import { shifter } from "./shifter.js";
import { zyte } from "./zyte.js";

export const PROVIDERS: Record<ProviderSettings["type"], Provider> = {
  shifter,
  scrapingbee: scrapingBee,
  zyte,
  scraperapi: scraperApi,
  generic,
};

/** What a source asks of an account. The source's `params` outrank the account's. */
export function termsOf(settings: ProviderSettings, { render, params, extractAt, pins, blockedIf }: Source): Terms {
  return {
    render: Boolean(render),
    waitFor: typeof render === "object" ? render.waitFor : undefined,
    params: { ...settings.params, ...params },
    extraction: extractAt === "provider" ? extractionOf(currentPin(pins).extractor, blockedIf) : undefined,
  };
}

/** What one page should cost, before any reply has said. */
export function priceOf(settings: ProviderSettings, terms: Terms): number {
  return settings.creditsPerRequest ?? PROVIDERS[settings.type].listPrice(terms);
}
