import type { MarketFacts } from "../../core/market.js";
import { decimalsOf, type FoundMark, markAt } from "./currency-marks.js";
import type { LoneSeparator } from "./read-numeral.js";

/** Digits and their separators, not yet read: `readNumeral` does that once the currency is known. */
export interface FoundNumeral {
  numeral: string;
  start: number;
  end: number;
}

export type MoneyToken = FoundNumeral | FoundMark;
export type { FoundMark };

/**
 * A space joins only groups of three, so `24 95` is two numerals. `559. 99` is one: a shop set its cents apart.
 * Each repeat is bounded and needs a separator, so a match takes linear time.
 */
const NUMERAL =
  /\d{1,3}(?: \d{3}(?!\d)){1,12}(?:(?:[.,٫]\d+){1,3}|[.,] \d\d(?![\d%]))?|\d+(?:[.,'٫٬]\d+){0,24}(?:(?<![.,]\d\d?)(?:[.,] | [.,] ?)\d\d(?![\d.,]| ?%))?|[.,]\d+/y;

/** The numerals and currency marks of a text from `foldText`, in order, in linear time. */
export function scanMoney(folded: string, facts?: MarketFacts): MoneyToken[] {
  const tokens: MoneyToken[] = [];
  for (let start = 0; start < folded.length; ) {
    const token = numeralAt(folded, start) ?? markAt(folded, start, facts);
    if (token) tokens.push(token);
    start = token ? token.end : start + 1;
  }
  return tokens;
}

/** How `1.299` and `1,299` are read in a market and a currency, either of which may be unknown. */
export function loneSeparatorIn(facts: MarketFacts | undefined, currency: string | null): LoneSeparator {
  return (mark) => {
    const decimals = currency ? decimalsOf(currency) : 2;
    const isForeign = facts && currency && !facts.currencies.includes(currency);
    if (decimals === 0) return "grouping";
    // Tunisia's standard has a decimal comma, and its shops write millimes after a point too.
    if (decimals === 3 && (!facts || (mark === "." && !isForeign))) return "decimal";
    if (mark !== facts?.decimalMark) return "grouping";
    // South Africa's standard has a decimal comma, and its shops group with one.
    return currency === "ZAR" && mark === "," ? "grouping" : "decimal";
  };
}

function numeralAt(text: string, start: number): FoundNumeral | undefined {
  const code = text.charCodeAt(start);
  const isPoint = code === 44 || code === 46;
  if (isPoint ? /[\p{L}\d.,)]/u.test(text[start - 1] ?? "") : code < 48 || code > 57) return undefined;
  NUMERAL.lastIndex = start;
  if (!NUMERAL.test(text)) return undefined;
  return { numeral: text.slice(start, NUMERAL.lastIndex), start, end: NUMERAL.lastIndex };
}
