import { CURRENCIES } from "../../core/cldr.generated.js";
import type { MarketFacts } from "../../core/market.js";
import { CURRENCY_WORDS, LOCAL_WORDS } from "./currency-words.js";
import { foldText } from "./fold-text.js";

/** A symbol, code or word for money, and the currencies that it may mean. */
export interface CurrencyMark {
  text: string;
  codes: string[];
  /** What it means where none of its codes is at home. */
  usual: string | null;
  /** Only this exact spelling counts: `ALL` is money and `all` is not. */
  exact?: string;
  /** A letter or short word that is money only in its own markets. */
  isLocal?: boolean;
}

export interface FoundMark {
  mark: CurrencyMark;
  start: number;
  end: number;
}

interface Node {
  next: Map<number, Node>;
  marks: CurrencyMark[];
}

/** Codes that are safe in lower case, since they spell no word. */
const ANY_CASE_CODES =
  /^(?:USD|GBP|CHF|PLN|CZK|HUF|RON|SEK|NOK|DKK|UAH|VND|INR|IDR|AED|SAR|EGP|AUD|CAD|NZD|MXN|BRL|JPY|CNY|RSD|BGN|AZN|PKR|PHP|THB|SGD|HKD|ZAR|NGN|KES|QAR|KWD|MDL|BYN|KZT|CLP|TND|MKD|KRW|MYR|LKR|BDT)$/;
/** Scripts that put spaces between words, so that a mark inside a longer word is no mark. */
const SPACED_LETTER = /[A-Za-zÀ-ÖØ-öø-ɏͰ-ԯԱ-Ֆա-ևא-תء-يٮ-ۓऀ-ॣঀ-৥Ⴀ-ჿḀ-ỿ]/;

/** Symbols that are too common as letters, words or units to be money where no market is known. */
const NEEDS_MARKET = /^(?:[^R]|Le|Ar|Br|DA|Db|FR|FC|MK|VT|CF|LS|RF)$/;

let root: Node | undefined;

/** The longest currency mark that starts at this offset of a folded text. */
export function markAt(text: string, start: number, facts?: MarketFacts): FoundMark | undefined {
  root ??= buildIndex();
  let node: Node | undefined = root.next.get(text.charCodeAt(start));
  if (!node || splitsWord(text, start)) return undefined;
  let found: FoundMark | undefined;
  for (let end = start + 1; node; node = node.next.get(text.charCodeAt(end++))) {
    if (node.marks.length === 0 || splitsWord(text, end)) continue;
    const mark = node.marks.find(
      (each) => (!each.exact || text.startsWith(each.exact, start)) && (!each.isLocal || isAtHome(each, facts)),
    );
    if (mark) found = { mark, start, end };
  }
  // The dot of an abbreviation belongs to it: `Rs.499` is not 0.499.
  if (found && text[found.end] === "." && SPACED_LETTER.test(text[found.end - 1] ?? "")) found.end++;
  return found;
}

/** The ISO code that a mark has in a market, or null if nothing settles it. */
export function codeOfMark(mark: CurrencyMark, facts?: MarketFacts): string | null {
  return facts?.currencies.find((code) => mark.codes.includes(code)) ?? mark.usual;
}

/** The decimals that a currency is written with. */
export function decimalsOf(code: string): number {
  return code === "IRT" ? 0 : Number(CURRENCIES[code]?.[0] ?? 2);
}

function isAtHome(mark: CurrencyMark, facts?: MarketFacts): boolean {
  return facts ? facts.currencies.some((code) => mark.codes.includes(code)) : mark.usual !== null;
}

function splitsWord(text: string, offset: number): boolean {
  return SPACED_LETTER.test(text[offset] ?? "") && SPACED_LETTER.test(text[offset - 1] ?? "");
}

function buildIndex(): Node {
  const marks = new Map<string, CurrencyMark>();
  const add = (key: string, mark: CurrencyMark) => {
    const known = marks.get(key);
    if (known) known.codes = [...new Set([...known.codes, ...mark.codes])];
    else marks.set(key, mark);
  };
  for (const { codes, texts, isOpen } of linesOf(CURRENCY_WORDS)) {
    for (const text of texts) add(text, { text, codes, usual: isOpen ? null : (codes[0] ?? null) });
  }
  for (const [code, row] of Object.entries(CURRENCIES)) {
    add(code, { text: code, codes: [code], usual: code, ...(ANY_CASE_CODES.test(code) ? {} : { exact: code }) });
    for (const symbol of row.split("|").slice(1)) {
      const text = foldText(symbol).replace(/\.$/, "");
      const isWord = /^[\p{L}\p{M}]+$/u.test(text) && !marks.has(text.toLowerCase());
      const usual = !isWord || !NEEDS_MARKET.test(text) ? code : null;
      if (isWord) add(`=${text}`, { text, codes: [code], usual, exact: text, isLocal: true });
      else add(text.toLowerCase(), { text, codes: [code], usual });
    }
  }
  for (const { codes, texts } of linesOf(LOCAL_WORDS)) {
    for (const text of texts) add(`=${text}`, { text, codes, usual: null, exact: text, isLocal: true });
  }
  const index: Node = { next: new Map(), marks: [] };
  for (const mark of marks.values()) insert(index, mark);
  return index;
}

function insert(index: Node, mark: CurrencyMark): void {
  let node = index;
  for (const character of mark.text.split("")) {
    const lower = character.toLowerCase().charCodeAt(0);
    const child = node.next.get(lower) ?? { next: new Map(), marks: [] };
    node.next.set(lower, child);
    if (character.toUpperCase().length === 1) node.next.set(character.toUpperCase().charCodeAt(0), child);
    node = child;
  }
  node.marks.push(mark);
}

function linesOf(table: string): { codes: string[]; texts: string[]; isOpen: boolean }[] {
  return table
    .trim()
    .split("\n")
    .map((line) => {
      const [codes = "", texts = ""] = line.replace("? ", "").split(": ");
      const spelled = texts.split(" ").map((text) => text.replaceAll("_", " "));
      return { codes: codes.split(" "), texts: spelled, isOpen: line[0] === "?" };
    });
}
