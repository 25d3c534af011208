import type { Reply, ResponseContext } from "../core/response.js";

/** A body that the user's code handed over. Bytes are kept as they are, a string as UTF-8, and anything else as JSON. */
export function ownBody(
  body: unknown,
  contentType?: string,
  context: ResponseContext = {},
): Pick<Reply, "body" | "contentType" | "context"> {
  if (body instanceof Uint8Array) return { body, contentType: contentType ?? null, context };
  if (typeof body === "string")
    return { body: Buffer.from(body), contentType: contentType ?? null, context: { ...context, charset: "utf-8" } };
  return { body: Buffer.from(JSON.stringify(body ?? null)), contentType: contentType ?? "application/json", context };
}
