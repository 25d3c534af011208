import { rulesOfField } from "../../config/check-provider-use.js";
import type { Extractor } from "../../extract/extractor.js";
import type { Terms } from "./provider.js";

type Rules = NonNullable<Terms["rules"]>;

const FALLBACK_MARK = /__or\d+$/;
const DECIMAL = /^(?:0|[1-9]\d*)(?:\.\d+)?$/;

/** An extractor's selectors as `extract_rules`. No provider has fallbacks, so each gets a key: `price`, `price__or1`. */
export function extractRulesOf({ fields = {} }: Extractor): Rules {
  const rules: Rules = {};
  for (const [name, field] of Object.entries(fields)) {
    for (const [index, rule] of rulesOfField(field).entries()) {
      if (rule.type !== "css") continue;
      const output = rule.attribute === undefined ? "text" : `@${rule.attribute}`;
      rules[index === 0 ? name : `${name}__or${index}`] = { selector: rule.selector, output };
    }
  }
  return rules;
}

/**
 * The JSON that typing reads, with each field under its own name. That is the provider's own bytes, unless a fallback
 * matched or a price came from a `content` attribute and so must be a JSON number. They are then kept in `_received`.
 */
export function settleFields(body: Buffer, extracted: Record<string, unknown>, rules: Rules): Buffer {
  const settled = new Map<string, string>();
  let isChanged = false;
  for (const [key, { output }] of Object.entries(rules)) {
    const name = key.replace(FALLBACK_MARK, "");
    const value = [extracted[key]].flat().find((each) => String(each ?? "").trim() !== "");
    if (settled.has(name) || value === undefined) continue;
    const text = String(value).trim();
    const isMachine = output === "@content" && (name === "price" || name === "listPrice") && DECIMAL.test(text);
    settled.set(name, isMachine ? text : JSON.stringify(value));
    isChanged ||= isMachine || key !== name;
  }
  if (!isChanged) return body;
  settled.set("_received", JSON.stringify(body.toString()));
  return Buffer.from(`{${[...settled].map(([name, json]) => `${JSON.stringify(name)}:${json}`).join(",")}}`);
}
