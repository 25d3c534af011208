import { factsOf, type MarketFacts } from "../../core/market.js";
import { type CurrencyMark, codeOfMark } from "./currency-marks.js";
import { foldText } from "./fold-text.js";
import { scanMoney } from "./scan-money.js";

/** The ISO code of the currency that a symbol, code or text names; null if it names none, or several. */
export function readCurrency(text: string | null | undefined, market?: string | null): string | null {
  const facts = market == null ? undefined : factsOf(market);
  return codeOfMarks(marksIn(text ?? "", facts), facts);
}

/** The currency marks of a text that need not hold a price. One that is also a word must stand alone or by a number. */
export function marksIn(text: string, facts?: MarketFacts): CurrencyMark[] {
  const trimmed = foldText(text).trim();
  const folded = /^[a-z]{3}$/i.test(trimmed) ? trimmed.toUpperCase() : trimmed;
  return scanMoney(folded, facts).flatMap((token) => {
    if (!("mark" in token)) return [];
    const { mark, start, end } = token;
    const isPlain = /\p{Sc}/u.test(mark.text) || (/^[A-Z]{3}$/.test(folded.slice(start, end)) && !isWordCode(mark));
    const around = folded.slice(Math.max(0, start - 2), start) + folded.slice(end, end + 2);
    return isPlain || /^[\s()]*$|\d/.test(around) ? [mark] : [];
  });
}

/** The one currency that all the marks can mean: `$` and `CAD` together are CAD. */
export function codeOfMarks(marks: readonly CurrencyMark[], facts?: MarketFacts): string | null {
  const [first] = marks;
  if (!first) return null;
  if (marks.length === 1) return codeOfMark(first, facts);
  const codes = first.codes.filter((code) => marks.every((mark) => mark.codes.includes(code)));
  if (codes.length < 2) return codes[0] ?? null;
  return codeOfMark({ ...first, codes, usual: codes.find((code) => code === first.usual) ?? null }, facts);
}

/** Codes that a shop may also print as a word in capitals. */
export function isWordCode(mark: CurrencyMark): boolean {
  return /^(?:ALL|TOP|TRY|CUP|PEN|GEL|MOP|SOS|BOB|MAD|AMD|BAM|SCR|ANG|STD|CVE|SSP)$/.test(mark.text);
}
