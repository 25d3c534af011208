import { factsOf } from "../core/market.js";
import type { Parsed } from "./parsed.js";
import { foldText } from "./price/fold-text.js";
import { readNumeral } from "./price/read-numeral.js";
import { loneSeparatorIn, scanMoney } from "./price/scan-money.js";

export interface NumberOptions {
  market?: string | null | undefined;
  /** "machine" is for JSON and `content` attributes, which have a decimal point in every market. */
  notation?: "display" | "machine" | undefined;
}

/** The one number of a text, as a signed exact decimal. */
export function parseNumber(raw: string | null | undefined, options: NumberOptions = {}): Parsed<{ value: string }> {
  const facts = options.market == null ? undefined : factsOf(options.market);
  if (raw == null) return { status: "missing", reason: "no_match", raw: null };
  const numerals = scanMoney(foldText(raw), facts).filter((token) => "numeral" in token);
  if (!numerals[0]) return { status: "missing", reason: "empty", raw };
  const value = readNumeral(numerals[0].numeral, loneSeparatorIn(facts, null));
  if (!value || numerals.length > 1) return { status: "unparseable", reason: "ambiguous_number", raw };
  return { status: "ok", value, raw };
}
