import { z } from "zod";
import { closedObject, environmentName, httpUrl, oneOf } from "./schema-parts.js";

/** One paid account. Its sources share its limits. */
export const providerSchema = closedObject({
  type: oneOf(["shifter", "scrapingbee", "zyte", "scraperapi", "generic"]),
  apiKeyEnv: environmentName,
  baseUrl: httpUrl.optional(),
  concurrency: z.int().min(1).max(1000).default(5),
  maxCredits: z.int().min(0).optional(),
  creditsPerRequest: z.int().min(0).max(1_000_000).optional(),
});
