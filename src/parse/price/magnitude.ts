import { anyWord } from "./price-words.js";

const MAGNITUDES: [exponent: number, words: string][] = [
  [12, "兆"],
  [9, "billions? bn mrd milliarden? milliards? млрд mld miliar milyar tỷ میلیارد"],
  [8, "億 亿 억"],
  [7, "crores? cr करोड़ 千万 千萬 천만"],
  [
    6,
    "million(?:s|en)? mio mn mln mill millones millón milh(?:ão|ões) milion[ie]? milyon млн juta jt triệu tr 百万 백만 ล้าน مليون میلیون",
  ],
  [5, "lakhs? lacs? लाख"],
  [4, "万 萬 만"],
  [3, "(?<!_)k(?!č) thousand tsd mil mila tys tis тыс тис bin ribu rb nghìn ngàn 千 천 ألف الف آلاف هزار"],
  [2, "百 백"],
];
const MAGNITUDE = new RegExp(` ?(?:${MAGNITUDES.map(([, words]) => `(${anyWord(words)})`).join("|")})\\.?`, "iy");

/** Words that mean something else in other languages, with the currencies that they scale. */
const LOCAL_MAGNITUDES: Record<string, string> = {
  bin: "TRY",
  tr: "VND",
  jt: "IDR",
  rb: "IDR",
  tis: "CZK EUR",
  cr: "INR PKR BDT NPR",
  mill: "EUR NOK DKK KRW MXN COP CLP ARS",
};

/** The word that scales the number before this offset, as in `1.2万` and `5 lakh`. */
export function magnitudeAt(
  folded: string,
  offset: number,
  currencies?: readonly string[],
): { exponent: number; end: number } | undefined {
  if (offset >= folded.length) return undefined;
  MAGNITUDE.lastIndex = offset;
  const match = MAGNITUDE.exec(folded);
  const exponent = match && MAGNITUDES.find((_, index) => match[index + 1])?.[0];
  const home = match && LOCAL_MAGNITUDES[match[0].replace(/[ .]/g, "").toLowerCase()];
  if (home && currencies && !currencies.some((code) => home.includes(code))) return undefined;
  return exponent ? { exponent, end: MAGNITUDE.lastIndex } : undefined;
}
