import { storableJson, storableText } from "../core/storable-text.js";
import { DAY_MS } from "../core/time-units.js";

export const SIGNATURE = Buffer.from("PGCOPY\n\xff\r\n\0\0\0\0\0\0\0\0\0", "latin1");
const CHUNK_BYTES = 256 * 1024;
export const POSTGRES_EPOCH_MS = Date.UTC(2000, 0, 1);
const TEXT_OID = 25;
const WORD = 2 ** 32;
/** Up to this length, a loop is quicker than a call into Node. */
const SHORT_TEXT = 32;

/** One column of a COPY: its key in a row, its name in SQL and its SQL type. */
export interface CopyColumn {
  key: string;
  name: string;
  type: string;
}

/** Appends values in PostgreSQL's binary format, which needs no escaping and does not double a `bytea`. */
class Writer {
  readonly #chunks: Uint8Array[] = [SIGNATURE];
  #buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  #start = 0;
  #end = 0;

  int16(value: number): void {
    this.#reserve(2);
    this.#end = this.#buffer.writeInt16BE(value, this.#end);
  }

  int32(value: number): void {
    this.#reserve(4);
    this.#end = this.#buffer.writeInt32BE(value, this.#end);
  }

  /** Microseconds since 2000 as 64 bits, in two halves: a BigInt for each would cost more than the rest of the row. */
  instant(value: Date): void {
    const ms = value.getTime() - POSTGRES_EPOCH_MS;
    if (Number.isNaN(ms)) throw new Error("An invalid date cannot be stored.");
    const high = Math.floor(ms / WORD);
    const lowMicros = (ms - high * WORD) * 1000;
    this.int32(8);
    this.int32(high * 1000 + Math.floor(lowMicros / WORD));
    this.int32(lowMicros | 0);
  }

  /** With its length before it. */
  string(value: string, encoding: "utf8" | "hex" = "utf8"): void {
    this.#reserve(4 + (value.length > CHUNK_BYTES ? Buffer.byteLength(value) : value.length * 3));
    const length = this.#buffer.write(value, this.#end + 4, encoding);
    this.#end = this.#buffer.writeInt32BE(length, this.#end) + length;
  }

  /** As `string`, less what PostgreSQL would refuse. Encoding turns half a surrogate pair into U+FFFD. */
  text(value: string): void {
    if (value.length > SHORT_TEXT || !this.#ascii(value))
      this.string(value.includes("\0") ? storableText(value) : value);
  }

  #ascii(value: string): boolean {
    this.#reserve(4 + value.length);
    const buffer = this.#buffer;
    const start = this.#end + 4;
    for (let at = 0; at < value.length; at++) {
      const code = value.charCodeAt(at);
      if (code === 0 || code > 0x7f) return false;
      buffer[start + at] = code;
    }
    this.#end = buffer.writeInt32BE(value.length, this.#end) + value.length;
    return true;
  }

  /** With its length before it. A large value is passed on without being copied. */
  bytes(value: Uint8Array): void {
    this.int32(value.length);
    if (value.length > CHUNK_BYTES / 8) {
      this.#cut();
      this.#chunks.push(value);
    } else {
      this.#reserve(value.length);
      this.#buffer.set(value, this.#end);
      this.#end += value.length;
    }
  }

  finish(): Uint8Array[] {
    this.int16(-1);
    this.#cut();
    return this.#chunks;
  }

  #reserve(length: number): void {
    if (this.#end + length <= this.#buffer.length) return;
    this.#cut();
    this.#buffer = Buffer.allocUnsafe(Math.max(CHUNK_BYTES, length));
    this.#start = this.#end = 0;
  }

  #cut(): void {
    if (this.#end > this.#start) this.#chunks.push(this.#buffer.subarray(this.#start, this.#end));
    this.#start = this.#end;
  }
}

const TRUE = Uint8Array.of(1);
const FALSE = Uint8Array.of(0);

const ENCODERS: Record<string, (out: Writer, value: never) => void> = {
  text: (out, value: string) => out.text(value),
  bytea: (out, value: Uint8Array) => out.bytes(value),
  boolean: (out, value: boolean) => out.bytes(value ? TRUE : FALSE),
  jsonb: (out, value: unknown) => out.text(`\x01${storableJson(value)}`),
  uuid: (out, value: string) => out.string(value.length === 32 ? value : value.replaceAll("-", ""), "hex"),
  smallint: (out, value: number) => {
    out.int32(2);
    out.int16(value);
  },
  integer: (out, value: number) => {
    out.int32(4);
    out.int32(value);
  },
  date: (out, value: string) => {
    out.int32(4);
    out.int32((Date.parse(value) - POSTGRES_EPOCH_MS) / DAY_MS);
  },
  "timestamp with time zone": (out, value: Date) => out.instant(value),
  "text[]": (out, value: string[]) => {
    const texts = value.map(storableText);
    out.int32(texts.reduce((sum, text) => sum + 4 + Buffer.byteLength(text), 20));
    // One dimension, no nulls, the elements' type, their number, and the first index.
    for (const word of [1, 0, TEXT_OID, texts.length, 1]) out.int32(word);
    for (const text of texts) out.string(text);
  },
  numeric: writeNumeric,
};

/** Groups of four digits around the decimal point; the server strips the zero groups and keeps the scale. */
function writeNumeric(out: Writer, value: string): void {
  const [, sign, whole = "", fraction = ""] = /^(-?)(\d+)(?:\.(\d+))?$/.exec(value) ?? [];
  if (sign === undefined) throw new Error(`"${value}" is not a decimal number.`);
  const wholeGroups = Math.ceil(whole.length / 4);
  const digits = whole.padStart(wholeGroups * 4, "0") + fraction.padEnd(Math.ceil(fraction.length / 4) * 4, "0");
  out.int32(8 + digits.length / 2);
  for (const word of [digits.length / 4, wholeGroups - 1, sign ? 0x4000 : 0, fraction.length]) out.int16(word);
  for (let at = 0; at < digits.length; at += 4) out.int16(Number(digits.slice(at, at + 4)));
}

/** The whole payload of a binary COPY. It is made before the COPY begins, so a bad row cannot leave one half open. */
export function encodeCopy(columns: readonly CopyColumn[], rows: Iterable<object>): Uint8Array[] {
  const fields = columns.map(({ key, type }) => {
    const encode = ENCODERS[type.replace(' COLLATE "C"', "")];
    if (!encode) throw new Error(`COPY has no encoder for the type ${type}.`);
    return { key, encode };
  });
  const out = new Writer();
  for (const row of rows) {
    out.int16(fields.length);
    for (const { key, encode } of fields) {
      const value = (row as Record<string, unknown>)[key];
      if (value === null || value === undefined) out.int32(-1);
      else encode(out, value as never);
    }
  }
  return out.finish();
}

/** Several whole payloads as the chunks of one. */
export function joinCopies(payloads: readonly Uint8Array[]): Uint8Array[] {
  const trailer = Uint8Array.of(0xff, 0xff);
  return [SIGNATURE, ...payloads.map((each) => each.subarray(SIGNATURE.length, -trailer.length)), trailer];
}
