import { z } from "zod";
import { MODEL_FIELDS } from "../core/model-answer.js";
import { HOUR_MS } from "../core/time-units.js";
import { closedObject, environmentName, httpUrl, oneOf } from "./schema-parts.js";

/** A language model behind an OpenAI-compatible endpoint, for the fields that a job source's rules leave missing. */
export const aiSchema = closedObject({
  baseUrl: httpUrl,
  model: z.string().min(1),
  apiKeyEnv: environmentName.optional(),
  maxCalls: z.int().min(0).max(1_000_000_000),
  fields: z
    .array(oneOf(MODEL_FIELDS))
    .min(1)
    .readonly()
    .default([...MODEL_FIELDS]),
  timeoutMs: z.number().positive().max(HOUR_MS).default(30_000),
});

export type AiSettings = z.output<typeof aiSchema>;
