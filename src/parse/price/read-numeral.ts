/** Far beyond any real value, and far within PostgreSQL's numeric. */
const MOST_DIGITS = 30;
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

/** Multiplies by a power of ten, exactly. Undefined if the result is absurdly long. */
export function shiftDecimal(decimal: string, exponent: number): string | undefined {
  if (Math.abs(exponent) > MOST_DIGITS) return undefined;
  const [whole = "", fraction = ""] = decimal.split(".");
  const point = whole.length + exponent;
  const digits = point < 0 ? "0".repeat(-point) + whole + fraction : (whole + fraction).padEnd(point, "0");
  return joinDecimal(digits.slice(0, Math.max(point, 0)), digits.slice(Math.max(point, 0)));
}

/** The exact sum of two unsigned decimals. */
export function addDecimals(a: string, b: string): string | undefined {
  const scale = Math.max(a.split(".")[1]?.length ?? 0, b.split(".")[1]?.length ?? 0);
  const [left, right] = [shiftDecimal(a, scale), shiftDecimal(b, scale)];
  return left && right && shiftDecimal(String(BigInt(left) + BigInt(right)), -scale);
}

/** Reads a number as JSON writes it, sign and exponent included. Undefined if it is anything else. */
export function readMachineNumber(text: string): string | undefined {
  const [, sign, digits, exponent] =
    /^([+-]?)(\d+\.?\d*|\.\d+)(?:e([+-]?\d+))?$/i.exec(text.length > 2 * MOST_DIGITS ? "" : text) ?? [];
  const value = digits && shiftDecimal(digits, Number(exponent ?? 0));
  return value && sign === "-" && /[1-9]/.test(value) ? `-${value}` : value;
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
