import { z } from "zod";
import { messageOf } from "../core/errors.js";
import { closedObject, httpUrl } from "./schema-parts.js";

export const patternSchema = z
  .custom<string | RegExp>(
    (value) => typeof value === "string" || value instanceof RegExp,
    'this must be a regular expression, such as "/p/".',
  )
  .transform((value, context) => {
    try {
      return new RegExp(value);
    } catch (error) {
      context.addIssue({ code: "custom", message: `${messageOf(error)}.` });
      return z.NEVER;
    }
  });

export const sitemapSchema = closedObject({
  sitemap: z.union([httpUrl, z.array(httpUrl).min(1).readonly()]).transform((urls) => [urls].flat()),
  match: patternSchema.optional(),
  exclude: patternSchema.optional(),
});
