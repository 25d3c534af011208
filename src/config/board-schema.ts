import { z } from "zod";
import { selectorProblem } from "../extract/check-rule.js";
import { renderSchema } from "./browser-schema.js";
import { ruleSchema } from "./extractor-schema.js";
import { checkedString, closedObject, httpUrl, oneOf } from "./schema-parts.js";
import { patternSchema } from "./sitemap-schema.js";

const LIST_PLACEHOLDERS = ["{market}", "{page}", "{offset}", "{cursor}"];
const PLATFORMS = ["greenhouse", "lever", "ashby"] as const;

const isJsonRule = (rule: string): boolean => rule.trim().startsWith("json:");

const rules = ruleSchema.transform((written) => [written].flat());

function placeholderProblem(text: string, known: readonly string[]): string | undefined {
  const stray = text.match(/\{\w*\}/g)?.find((each) => !known.includes(each));
  return stray && `there is no placeholder ${stray}. There are ${known.join(", ")}.`;
}

const listUrl = httpUrl.pipe(checkedString((text) => placeholderProblem(text, LIST_PLACEHOLDERS)));

const linkBoard = closedObject({
  list: z.union([listUrl, z.array(listUrl).min(1).readonly()]).transform((urls) => [...new Set([urls].flat())]),
  items: checkedString(selectorProblem).optional(),
  link: rules,
  url: checkedString((text) =>
    text.includes("{id}")
      ? placeholderProblem(text, ["{id}", "{market}"])
      : 'write an address with {id} in it, such as "https://jobs.example/job/{id}".',
  ).optional(),
  id: patternSchema.optional(),
  row: z.record(z.string(), rules).optional(),
  next: rules.optional(),
  total: rules.optional(),
  render: renderSchema.optional(),
  firstPage: z.int().min(0).default(1),
  pageSize: z.int().min(1).optional(),
  maxPages: z.int().min(1).default(1000),
}).superRefine(
  ({ list, items, link, row, next, pageSize }, context) => {
    const refuse = (name: string, message: string): void => context.addIssue({ code: "custom", path: [name], message });
    const uses = (placeholder: string): boolean => list.some((url) => url.includes(placeholder));
    const isJson = link.some(isJsonRule);
    if (link.some((rule) => /^\s*(?:auto\s*$|jsonld:)/.test(rule)))
      refuse("link", 'write a CSS selector, such as "a.job", or a path, such as "json:jobs.url".');
    else if ([...link, ...(items ? [items] : [])].some((rule) => isJsonRule(rule) !== isJson))
      refuse("link", "`link` and `items` must be all CSS selectors, or all json: paths.");
    if (isJson && row && !items) refuse("items", 'in JSON, `row` needs the list of postings, such as "json:jobs".');
    if (uses("{cursor}") && !next) refuse("next", '{cursor} needs a rule that reads it, such as "json:nextCursor".');
    // Counting the links would take featured postings for part of the page, and step over others.
    if (uses("{offset}") && !isJson && !pageSize) refuse("pageSize", "{offset} needs the number of postings a page.");
  },
  { when: ({ issues }) => issues.length === 0 },
);

const boardName = checkedString((text) =>
  /^[^\s/?#,][^/?#,\p{C}]{0,199}$/u.test(text)
    ? undefined
    : `"${text}" is not the name of a board. Give only the part of its address that names it, such as "acme".`,
);

const region = oneOf(["global", "eu"]).optional();

export const companiesSchema = z
  .array(z.union([boardName, closedObject({ id: boardName, name: z.string().optional(), region })]))
  .min(1)
  .readonly();

const feedBoard = closedObject({
  type: z.enum(PLATFORMS),
  companies: z.union([z.string().min(1), companiesSchema]),
  region,
  baseUrl: httpUrl.optional(),
}).refine(({ type, region }) => type === "lever" || region === undefined, {
  path: ["region"],
  message: 'this is only for type: "lever".',
});

const eslCafeBoard = closedObject({
  type: z.literal("eslcafe"),
  boards: z.array(boardName).min(1).readonly().default(["korea", "china", "international"]),
  baseUrl: httpUrl.optional(),
});

export type LinkBoard = z.output<typeof linkBoard>;
export type FeedBoard = z.output<typeof feedBoard>;
export type EslCafeBoard = z.output<typeof eslCafeBoard>;

/** Every way to write a board. */
export const boardForms = z.union([linkBoard, feedBoard, eslCafeBoard]);

const typed = z.looseObject({ type: oneOf([...PLATFORMS, "eslcafe"]).optional() });

/** Chosen by `type`, since a union would report the faults of a kind of board that was not meant. */
export const boardSchema = z.custom<z.input<typeof boardForms>>().transform((input, context) => {
  const kind = typed.safeParse(input, { reportInput: true });
  const type = kind.data?.type;
  const schema = type === undefined ? linkBoard : type === "eslcafe" ? eslCafeBoard : feedBoard;
  const parsed = kind.success ? schema.safeParse(input, { reportInput: true }) : kind;
  if (parsed.success) return parsed.data;
  context.issues.push(...(parsed.error.issues as z.core.$ZodRawIssue[]));
  return z.NEVER;
});
