import { joinDecimal, MOST_DIGITS } from "../decimal.js";

const GROUPED = /^(?:[1-9]\d{0,2}(?:_\d{3})+|[1-9]\d?(?:_\d\d)+_\d{3})$/;

/** What one separator before three digits means, as in `1.299`: only the market or the currency can tell. */
export type LoneSeparator = (mark: "." | ",") => "decimal" | "grouping" | undefined;

/** The exact decimal that a run of folded digits and separators spells, or undefined if it spells no one number. */
export function readNumeral(numeral: string, lone: LoneSeparator): string | undefined {
  if (numeral.length > 2 * MOST_DIGITS) return undefined;
  if (numeral.includes("'")) {
    // Spain writes cents as `19'95`, and Latin America millions as `1'299.900`.
    if (/^[\d.]+'\d\d$/.test(numeral)) return readNumeral(numeral.replace("'", ","), lone);
    const mark = /^\d{1,3}'\d{3}([.,])\d{3}$/.exec(numeral)?.[1] as "." | "," | undefined;
    if (mark && lone(mark) === "grouping") return readNumeral(numeral.replace("'", mark), lone);
  }
  const point = decimalPointOf(numeral, lone);
  if (point === undefined) return undefined;
  let whole = point < 0 ? numeral : numeral.slice(0, point).trimEnd();
  const fraction = point < 0 ? "" : numeral.slice(point + 1).trimStart();
  const grouping = /\D/.exec(whole)?.[0];
  if (grouping) {
    if (!GROUPED.test(whole.replaceAll(grouping, "_"))) return undefined;
    whole = whole.replaceAll(grouping, "");
  }
  return /\D/.test(fraction) ? undefined : joinDecimal(whole, fraction);
}

/** The offset of the decimal mark, or -1 for a whole number. */
function decimalPointOf(numeral: string, lone: LoneSeparator): number | undefined {
  if (numeral.includes("٫")) return numeral.indexOf("٫");
  const last = Math.max(numeral.lastIndexOf("."), numeral.lastIndexOf(","));
  if (last < 0) return -1;
  const mark = numeral[last] as "." | ",";
  if (numeral.indexOf(mark) < last) return -1;
  if (numeral.length - last !== 4 || !/^[1-9]\d{0,2}[.,]\d/.test(numeral.slice(0, 5)) || last > 3) return last;
  const meaning = lone(mark);
  return meaning && (meaning === "decimal" ? last : -1);
}
