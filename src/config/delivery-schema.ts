import { z } from "zod";
import { MAX_BODY_BYTES } from "../core/response.js";
import { HOUR_MS } from "../core/time-units.js";
import { checkedString, closedObject, environmentName, httpUrl } from "./schema-parts.js";

/** The provider posts each response to `serve`, which it reaches at `webhook`. */
export const deliverySchema = closedObject({
  webhook: httpUrl,
  expireAfterMs: z
    .number()
    .positive()
    .max(365 * 24 * HOUR_MS)
    .default(HOUR_MS),
});

const hostName = checkedString((text) =>
  /^(?:[\w.-]+|\[[\da-f:]+\])$/i.test(text)
    ? undefined
    : 'give a host name with no scheme, port or wildcard, such as "prices.internal".',
).toLowerCase();

export const serveSchema = closedObject({
  tokenEnv: environmentName.optional(),
  allowedHosts: z.array(hostName).default([]),
  ingestTokenEnv: environmentName.optional(),
  maxBodyBytes: z.int().min(1).max(MAX_BODY_BYTES).default(MAX_BODY_BYTES),
});
