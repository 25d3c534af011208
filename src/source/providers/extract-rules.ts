import { compileExtractor } from "../../extract/compile-extractor.js";
import type { Extractor } from "../../extract/extractor.js";

/** An extractor, as a provider can run it. */
export interface Extraction {
  /** Sent as `extract_rules`. No provider has fallbacks, so each gets a key: `price`, `price__or1`. */
  rules: Record<string, { selector: string; output: string }>;
  /** In the order in which they are tried. `isMachine` numbers have a decimal point in every market. */
  keys: { key: string; field: string; isMachine: boolean }[];
}

const BLOCKED_KEY = "_blocked";
const DECIMAL = /^-?(?:0|[1-9]\d*)(?:\.\d+)?$/;

export function extractionOf(extractor: Extractor, blockedIf: string | undefined): Extraction {
  const extraction: Extraction = { rules: {}, keys: [] };
  for (const { name, want, pageRules } of Object.values(compileExtractor(extractor).fields)) {
    const isNumber = want === "price" || want === "listPrice" || want === "number";
    for (const [index, rule] of pageRules.entries()) {
      if (rule.type !== "css") continue;
      const { selector, attribute } = rule;
      const key = index === 0 ? name : `${name}__or${index}`;
      extraction.rules[key] = { selector, output: attribute === undefined ? "text" : `@${attribute}` };
      extraction.keys.push({ key, field: name, isMachine: isNumber && attribute?.toLowerCase() === "content" });
    }
  }
  if (blockedIf !== undefined) extraction.rules[BLOCKED_KEY] = { selector: blockedIf, output: "html" };
  return extraction;
}

export function saysBlocked(extracted: Record<string, unknown>): boolean {
  return firstValue(extracted[BLOCKED_KEY]) !== undefined;
}

/**
 * The JSON that typing reads, with each field under its own name. That is the provider's own bytes, unless a fallback
 * matched or a number came from a `content` attribute and so must be a JSON number. They are then kept in `_received`.
 */
export function settleFields(body: Buffer, extracted: Record<string, unknown>, { keys }: Extraction): Buffer {
  const settled = new Map<string, string>();
  let isChanged = false;
  for (const { key, field, isMachine } of keys) {
    const value = firstValue(extracted[key]);
    if (settled.has(field) || value === undefined) continue;
    const digits = isMachine && typeof value === "string" ? DECIMAL.exec(value.trim())?.[0] : undefined;
    settled.set(field, digits ?? JSON.stringify(value));
    isChanged ||= digits !== undefined || key !== field;
  }
  if (!isChanged) return body;
  settled.set("_received", JSON.stringify(body.toString()));
  return Buffer.from(`{${[...settled].map(([name, json]) => `${JSON.stringify(name)}:${json}`).join(",")}}`);
}

/** A provider may give every match of a selector. */
function firstValue(matches: unknown): unknown {
  return [matches].flat().find((each) => String(each ?? "").trim() !== "");
}
