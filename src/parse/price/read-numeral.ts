/** Far beyond any real value, and far within PostgreSQL's numeric. */
const MOST_DIGITS = 30;
const GROUPED = /^(?:[1-9]\d{0,2}(?:_\d{3})+|[1-9]\d?(?:_\d\d)+_\d{3})$/;

/** What one separator before three digits means, as in `1.299`: only the market or the currency can tell. */
export type LoneSeparator = (mark: "." | ",") => "decimal" | "grouping" | undefined;

/** The exact decimal that a run of folded digits and separators spells, or undefined if it spells no one number. */
export function readNumeral(numeral: string, lone: LoneSeparator): string | undefined {
  if (numeral.length > 2 * MOST_DIGITS) return undefined;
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

/** Multiplies by a power of ten, exactly. Undefined if the result is absurdly long. */
export function shiftDecimal(decimal: string, exponent: number): string | undefined {
  if (Math.abs(exponent) > MOST_DIGITS) return undefined;
  const [whole = "", fraction = ""] = decimal.split(".");
  const point = whole.length + exponent;
  const digits = point < 0 ? "0".repeat(-point) + whole + fraction : (whole + fraction).padEnd(point, "0");
  return joinDecimal(digits.slice(0, Math.max(point, 0)), digits.slice(Math.max(point, 0)));
}

/** Orders two unsigned decimals by value. */
export function compareDecimals(a: string, b: string): number {
  const [left, right] = [a, b].map((each) => {
    const [whole = "", fraction = ""] = each.split(".");
    return whole.padStart(MOST_DIGITS, "0") + fraction.padEnd(MOST_DIGITS, "0");
  }) as [string, string];
  return left < right ? -1 : Number(left > right);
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

function joinDecimal(whole: string, fraction: string): string | undefined {
  if (whole.length + fraction.length > MOST_DIGITS) return undefined;
  const plain = whole === "" || whole[0] === "0" ? whole.replace(/^0+/, "") || "0" : whole;
  return fraction ? `${plain}.${fraction}` : plain;
}
