import { z } from "zod";
import { deliverySchema } from "./delivery-schema.js";
import { checkedString, closedObject, environmentName, httpUrl, oneOf } from "./schema-parts.js";

const PLACEHOLDERS = ["{url}", "{key}", "{country}", "{render}", "{waitFor}", "{webhook}"];

/** No message quotes the template, in case the key was written into it. */
const template = checkedString((text) => {
  const stray = text.match(/\{\w*\}/g)?.find((each) => !PLACEHOLDERS.includes(each));
  if (stray) return `there is no placeholder ${stray}. There are ${PLACEHOLDERS.join(", ")}.`;
  if (/^https?:\/\/[^/?{]+[/?].*\{url\}/i.test(text) && URL.canParse(text)) return undefined;
  return 'write a URL with {url} in it, such as "https://api.example/?token={key}&url={url}".';
});

/** Passed to the provider as they are. */
export const paramsSchema = z.record(z.string(), z.json()).superRefine((params, context) => {
  for (const name of ["api_key", "url"].filter((each) => each in params)) {
    context.addIssue({ code: "custom", path: [name], message: "this is set for each request. Leave it out." });
  }
});

/** One paid account. Its sources share its limits. */
export const providerSchema = closedObject({
  type: oneOf(["shifter", "scrapingbee", "zyte", "scraperapi", "generic"]),
  apiKeyEnv: environmentName,
  baseUrl: httpUrl.optional(),
  concurrency: z.int().min(1).max(1000).default(5),
  maxCredits: z.int().min(0).optional(),
  creditsPerRequest: z.int().min(0).max(1_000_000).optional(),
  timeoutMs: z.number().positive().optional(),
  params: paramsSchema.optional(),
  delivery: deliverySchema.optional(),
  template: template.optional(),
  headers: z.record(z.string(), z.string()).optional(),
  creditsHeader: z.string().optional(),
}).superRefine((settings, context) => {
  const refuse = (name: string, message: string): void => context.addIssue({ code: "custom", path: [name], message });
  if (settings.type !== "generic") {
    const given = (["template", "headers", "creditsHeader"] as const).filter((name) => settings[name] !== undefined);
    for (const name of given) refuse(name, 'this is only for type: "generic".');
  } else if (settings.template === undefined) {
    refuse("template", 'a generic provider needs one, such as "https://api.example/?token={key}&url={url}".');
  } else if (settings.baseUrl !== undefined) refuse("baseUrl", "a generic provider's address is its `template`.");
});

export type ProviderSettings = z.output<typeof providerSchema>;
