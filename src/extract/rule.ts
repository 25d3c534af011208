import { type JsonPath, parseJsonPath } from "./json/json-path.js";

/** One rule, taken apart. `source` is the rule as written, which readings quote. */
export type ParsedRule =
  /** An empty `selector` means the item itself. */
  | { type: "css"; source: string; selector: string; attribute: string | undefined }
  | { type: "json" | "jsonld"; source: string; path: JsonPath }
  | { type: "auto"; source: string };

const PATH_RULE = /^(json|jsonld):(.*)$/s;

/** Throws on a malformed path. Selectors are checked by `ruleProblem`. */
export function parseRule(source: string): ParsedRule {
  const rule = source.trim();
  if (rule === "auto") return { type: "auto", source };
  const prefixed = PATH_RULE.exec(rule);
  if (prefixed) return { type: prefixed[1] as "json" | "jsonld", source, path: parseJsonPath(prefixed[2] ?? "") };
  const at = attributeMark(rule);
  if (at < 0) return { type: "css", source, selector: rule, attribute: undefined };
  return { type: "css", source, selector: rule.slice(0, at).trim(), attribute: rule.slice(at + 1).trim() };
}

/** The first `@` that is not escaped, quoted or bracketed, or -1. */
function attributeMark(rule: string): number {
  let quote = "";
  let depth = 0;
  for (let at = 0; at < rule.length; at++) {
    const char = rule[at];
    if (char === "\\") at++;
    else if (quote) quote = char === quote ? "" : quote;
    else if (char === '"' || char === "'") quote = char;
    else if (char === "[" || char === "(") depth++;
    else if (char === "]" || char === ")") depth--;
    else if (char === "@" && depth === 0) return at;
  }
  return -1;
}
