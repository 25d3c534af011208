/** The zero of each script's digits: Arabic, Persian, the Indic scripts, Thai, Lao, Tibetan, Myanmar, Khmer. */
const ZEROS = [
  0x660, 0x6f0, 0x7c0, 0x966, 0x9e6, 0xa66, 0xae6, 0xb66, 0xbe6, 0xc66, 0xce6, 0xd66, 0xe50, 0xed0, 0xf20, 0x1040,
  0x17e0,
];
const LOOKALIKES = {
  "'": "’‘ʼ´`′",
  "-": "‐‑‒–—―−﹣",
  "~": "〜∼",
  $: "﹩",
  "¥": "￥",
  "£": "￡₤",
  "₩": "￦",
  "¢": "￠",
  "%": "٪",
  ",": "،",
};
const FOLDABLE = /[^ -_a-~À-ʯ€£¥Ѐ-ӿ一-鿿]/g;

/** One spelling for each digit, space, dash and full-width sign. Every character keeps its offset. */
export function foldText(text: string): string {
  return text.replace(FOLDABLE, foldCharacter);
}

function foldCharacter(character: string): string {
  const code = character.charCodeAt(0);
  if (/[\s\p{Cf}\p{Cc}]/u.test(character)) return " ";
  if (code >= 0xff01 && code <= 0xff5e) return String.fromCharCode(code - 0xfee0);
  const zero = ZEROS.find((each) => code >= each && code <= each + 9);
  if (zero) return String(code - zero);
  for (const plain in LOOKALIKES) if (LOOKALIKES[plain as keyof typeof LOOKALIKES].includes(character)) return plain;
  return character;
}

/** Folded, unescaped and trimmed, with single spaces. Offsets are not kept. */
export function tidyText(raw: string): string {
  const text = foldText(
    raw.includes("&") ? raw.replace(/&(?:nbsp|euro|pound|yen|#\d{2,5}|#x[\da-f]{2,4});/gi, decode) : raw,
  );
  return (text.includes("  ") ? text.replace(/ {2,}/g, " ") : text).trim();
}

/** Embedded JSON often holds a price that is still escaped as HTML. */
function decode(entity: string): string {
  const name = entity.slice(1, -1).toLowerCase();
  return { nbsp: " ", euro: "€", pound: "£", yen: "¥" }[name] ?? String.fromCodePoint(Number(`0${name.slice(1)}`));
}

const RAISED_DIGITS = "⁰¹²³⁴⁵⁶⁷⁸⁹";
const RAISED_PAIR = /[⁰¹²³⁴-⁹]{2}/;
const RAISED_CENTS = /(?<![\d.,])(\d{1,9}(?:[.,]\d{3}){0,3})[.,]?([⁰¹²³⁴-⁹]{2})(?![⁰¹²³⁴-⁹])/g;

/** `19⁹⁹` becomes `19.99`. One raised digit is a footnote, and so are two after decimals. */
export function withCentsLowered(text: string): string {
  if (!RAISED_PAIR.test(text)) return text;
  return text.replace(RAISED_CENTS, (_, whole: string, cents: string) => {
    const digits = [...cents].map((each) => RAISED_DIGITS.indexOf(each)).join("");
    return `${whole}${whole.includes(".") ? "," : "."}${digits}`;
  });
}
