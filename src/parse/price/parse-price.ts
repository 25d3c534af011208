import { factsOf } from "../../core/market.js";
import type { Parsed } from "../parsed.js";
import { foldText } from "./fold-text.js";
import { codeOfMarks, marksIn } from "./read-currency.js";
import { readNumeral } from "./read-numeral.js";
import { loneSeparatorIn, scanMoney } from "./scan-money.js";

export { readCurrency } from "./read-currency.js";

export interface PriceOptions {
  market?: string | null | undefined;
  currencyHint?: string | null | undefined;
  notation?: "display" | "machine" | undefined;
}

export interface Price {
  amount: string;
  currency: string | null;
  maxAmount?: string;
  listAmount?: string;
  flags?: string[];
}

export function parsePrice(raw: string | null | undefined, options: PriceOptions = {}): Parsed<Price> {
  const facts = options.market == null ? undefined : factsOf(options.market);
  if (raw == null) return { status: "missing", reason: "no_match", raw: null };
  const tokens = scanMoney(foldText(raw), facts);
  const numerals = tokens.filter((token) => "numeral" in token);
  if (!numerals[0]) return { status: "missing", reason: "empty", raw };
  const marks = tokens.flatMap((token) => ("mark" in token ? [token.mark] : []));
  const currency =
    codeOfMarks(marks, facts) ??
    codeOfMarks(marksIn(options.currencyHint ?? "", facts), facts) ??
    facts?.currency ??
    null;
  const display = loneSeparatorIn(facts, currency);
  const amount = readNumeral(numerals[0].numeral, (mark) =>
    options.notation === "machine" && mark === "." ? "decimal" : display(mark),
  );
  if (!amount || numerals.length > 1) return { status: "unparseable", reason: "ambiguous_number", raw };
  return { status: "ok", amount, currency, raw };
}
