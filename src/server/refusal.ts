import type { Context } from "hono";
import type { ContentfulStatusCode } from "hono/utils/http-status";

/** Has the shape of a command's `--json` error. */
export function refusal(c: Context, status: ContentfulStatusCode, code: string, message: string): Response {
  return c.json({ error: { code, message } }, status);
}
