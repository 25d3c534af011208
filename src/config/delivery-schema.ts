import { z } from "zod";
import { MAX_BODY_BYTES } from "../core/response.js";
import { closedObject, environmentName, httpUrl } from "./schema-parts.js";

const HOUR_MS = 3_600_000;

/** The provider posts each response to `serve`, which it reaches at `webhook`. */
export const deliverySchema = closedObject({
  webhook: httpUrl,
  expireAfterMs: z
    .number()
    .positive()
    .max(365 * 24 * HOUR_MS)
    .default(HOUR_MS),
});

export const serveSchema = closedObject({
  ingestTokenEnv: environmentName.optional(),
  maxBodyBytes: z.int().min(1).max(MAX_BODY_BYTES).default(MAX_BODY_BYTES),
});
