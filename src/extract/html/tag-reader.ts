import { DecodingMode, decodeHTML } from "entities/decode";
import { html, type Token } from "parse5";
import { MAX_ATTRIBUTES_PER_TAG, type ParseBudget, STEPS_PER_ITEM, tooLarge } from "./parse-budget.js";

const SLASH = 0x2f;
const EQUALS = 0x3d;
const GREATER_THAN = 0x3e;
const DOUBLE_QUOTE = 0x22;
const SINGLE_QUOTE = 0x27;
const NAME_SLOTS = 2048;

interface Name {
  written: string;
  lowerCase: string;
  tagId: html.TAG_ID;
}

/** Reads tags and character references as the standard's tokenizer does. */
export class TagReader {
  /** Just past the last tag read. */
  at = 0;
  readonly mayHoldNul: boolean;
  private readonly text: string;
  private readonly budget: ParseBudget;
  /** A page repeats a few dozen names. Reusing their strings spares V8 hashing each anew. */
  private readonly names = new Array<Name | undefined>(NAME_SLOTS).fill(undefined);
  /** Reused, since an array that grows by `push` takes several times the room that a tag needs. */
  private readonly attrs: Token.Attribute[] = [];
  private attrCount = 0;
  private nextAmpersand = -1;

  constructor(text: string, budget: ParseBudget) {
    this.text = text;
    this.budget = budget;
    this.mayHoldNul = /\0/.test(text);
  }

  /** The tag whose name begins at `from`, or null if the text ends inside it. */
  readTag(from: number, type: Token.TagToken["type"]): Token.TagToken | null {
    const { text } = this;
    const { lowerCase: tagName, tagId: tagID } = this.readName(from, GREATER_THAN);
    this.attrCount = 0;
    let selfClosing = false;
    while (this.at < text.length) {
      const code = text.charCodeAt(this.at);
      if (code === GREATER_THAN) {
        this.at++;
        const attrs = this.attrCount === 0 ? [] : this.attrs.slice(0, this.attrCount);
        return { type, tagName, tagID, selfClosing, ackSelfClosing: false, attrs, location: null };
      }
      selfClosing = code === SLASH;
      if (selfClosing || isSpace(code)) this.at++;
      else if (this.attrCount < MAX_ATTRIBUTES_PER_TAG) this.addUnlessRepeated(this.readAttribute());
      else throw tooLarge(`one tag has more than ${MAX_ATTRIBUTES_PER_TAG} attributes`);
    }
    return null;
  }

  /** A stretch of the text with its references decoded. Stretches must be asked for in order. */
  decoded(from: number, end: number, mode: DecodingMode): string {
    const raw = this.text.slice(from, end);
    if (this.nextAmpersand < from) this.findAmpersand(from);
    if (this.nextAmpersand >= end) return raw;
    for (; this.nextAmpersand < end; this.findAmpersand(this.nextAmpersand + 1)) this.budget.spend(STEPS_PER_ITEM);
    return decodeHTML(raw, mode);
  }

  replaceNul(raw: string): string {
    if (!this.mayHoldNul) return raw;
    for (let at = raw.indexOf("\0"); at !== -1; at = raw.indexOf("\0", at + 1)) this.budget.spend(STEPS_PER_ITEM);
    return raw.replaceAll("\0", "\uFFFD");
  }

  private findAmpersand(from: number): void {
    const at = this.text.indexOf("&", from);
    this.nextAmpersand = at === -1 ? this.text.length : at;
  }

  private addUnlessRepeated(attr: Token.Attribute): void {
    const { attrs, attrCount } = this;
    this.budget.spend(STEPS_PER_ITEM + attrCount);
    for (let i = 0; i < attrCount; i++) if (attrs[i]?.name === attr.name) return;
    attrs[this.attrCount++] = attr;
  }

  private readAttribute(): Token.Attribute {
    const { text } = this;
    const name = this.readName(this.at, EQUALS).lowerCase;
    let start = this.skipSpace(this.at);
    if (text.charCodeAt(start) !== EQUALS) return { name, value: "" };
    start = this.skipSpace(start + 1);
    const quote = text.charCodeAt(start);
    let end = start;
    if (quote === DOUBLE_QUOTE || quote === SINGLE_QUOTE) {
      end = text.indexOf(quote === DOUBLE_QUOTE ? '"' : "'", ++start);
      if (end === -1) end = text.length;
      this.at = end + 1;
    } else {
      while (end < text.length && text.charCodeAt(end) !== GREATER_THAN && !isSpace(text.charCodeAt(end))) end++;
      this.at = end;
    }
    return { name, value: this.replaceNul(this.decoded(start, end, DecodingMode.Attribute)) };
  }

  /** The first character belongs to the name, even if it is `=`. */
  private readName(from: number, alsoEndsAt: number): Name {
    const { text } = this;
    let hash = text.charCodeAt(from);
    let end = from + 1;
    for (; end < text.length; end++) {
      const code = text.charCodeAt(end);
      if (code <= GREATER_THAN && (code === GREATER_THAN || code === alsoEndsAt || code === SLASH || isSpace(code))) {
        break;
      }
      hash = (Math.imul(hash, 31) + code) | 0;
    }
    this.at = end;
    const slot = hash & (NAME_SLOTS - 1);
    const known = this.names[slot];
    if (known?.written.length === end - from && standsAt(text, from, known.written)) return known;

    this.budget.spend(4 * (STEPS_PER_ITEM + end - from));
    const written = text.slice(from, end);
    // Only ASCII letters change case.
    const lowerCase = interned(this.replaceNul(written).replace(/[A-Z]+/g, (letters) => letters.toLowerCase()));
    const name = { written: written === lowerCase ? lowerCase : written, lowerCase, tagId: html.getTagID(lowerCase) };
    this.names[slot] = name;
    return name;
  }

  private skipSpace(from: number): number {
    let at = from;
    while (isSpace(this.text.charCodeAt(at))) at++;
    return at;
  }
}

/** The copy of a string that V8 keeps for property keys: it compares by address, and is quick to use as a key. */
function interned(name: string): string {
  const table: Record<string, true> = Object.create(null);
  table[name] = true;
  return Object.keys(table)[0] as string;
}

/** For a few characters, quicker than `startsWith`. */
function standsAt(text: string, at: number, name: string): boolean {
  for (let i = 0; i < name.length; i++) if (text.charCodeAt(at + i) !== name.charCodeAt(i)) return false;
  return true;
}

function isSpace(code: number): boolean {
  return code === 0x20 || code === 0x0a || code === 0x09 || code === 0x0c;
}
