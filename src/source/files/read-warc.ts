import { isUtf8 } from "node:buffer";
import { Readable } from "node:stream";
import { MAX_BODY_BYTES } from "../../core/response.js";
import { readBody } from "../http/read-body.js";
import { ByteReader } from "./byte-reader.js";
import { decodeText } from "./decode-text.js";
import { type BadRecord, type Fault, KEPT_OF_TOO_LARGE_BYTES, type PlainRecord, TOO_LARGE } from "./plain-record.js";
import { DamagedFileError } from "./read-bytes.js";

const LONGEST_HEAD_BYTES = 4 * 2 ** 20;
const HEAD_END = /\r?\n\r?\n/;
/** These describe a capture or the archive, and hold no page. */
const BOOKKEEPING = new Set(["warcinfo", "request", "metadata"]);

/** The HTTP responses of a WARC file. A record's `line` is its place in the file. `onSkipped` is told other types. */
export async function* readWarc(
  chunks: AsyncIterable<Buffer>,
  onSkipped: (type: string) => void,
): AsyncGenerator<(PlainRecord | BadRecord)[]> {
  const reader = new ByteReader(chunks);
  try {
    for (let line = 1; ; line++) {
      const head = await nextHead(reader);
      if (head === undefined) return;
      const headers = headersOf(head);
      const length = Number(/^\d+$/.exec(headers.get("content-length") ?? "")?.[0]);
      const type = headers.get("warc-type")?.toLowerCase() ?? "untyped";
      const isWanted = type === "response" && !/^<?(?:dns|whois|ftp):/i.test(headers.get("warc-target-uri") ?? "");
      if (Number.isNaN(length)) {
        yield [{ line, bytes: Buffer.from(head), reason: "invalid_warc", detail: "The record has no Content-Length." }];
        continue;
      }
      const isTooLarge = length > MAX_BODY_BYTES + KEPT_OF_TOO_LARGE_BYTES;
      const block = await reader.take(length, !isWanted ? 0 : isTooLarge ? KEPT_OF_TOO_LARGE_BYTES : length);
      if (!block) throw new DamagedFileError("damaged_file", `the file ends inside WARC record ${line}`);
      if (isWanted) {
        const bytes = Buffer.concat([Buffer.from(head), block]);
        const read = isTooLarge ? TOO_LARGE : await fieldsOf(headers, bytes.subarray(bytes.length - block.length));
        yield [{ line, bytes, ...read }];
      } else if (!BOOKKEEPING.has(type)) onSkipped(type === "response" ? "non-HTTP" : type);
    }
  } finally {
    await reader.close();
  }
}

/** Whatever stands before a version line is passed over, so a wrong length harms one record only. */
async function nextHead(reader: ByteReader): Promise<string | undefined> {
  let head = "";
  for (let bytes = await reader.line(LONGEST_HEAD_BYTES); bytes; bytes = await reader.line(LONGEST_HEAD_BYTES)) {
    const line = decodeText(bytes);
    if (head || /^WARC\/\d+\.\d+\s*$/.test(line)) head += line;
    if (head && (line.trim() === "" || head.length > LONGEST_HEAD_BYTES)) return head;
  }
  if (head) throw new DamagedFileError("damaged_file", "the file ends inside a WARC header");
  return undefined;
}

function headersOf(head: string): Map<string, string> {
  const lines = head.replace(/\r?\n[ \t]+/g, " ").matchAll(/^([\w-]+):([^\r\n]*)/gm);
  return new Map([...lines].map(([, name = "", value = ""]) => [name.toLowerCase(), value.trim()]));
}

async function fieldsOf(warc: Map<string, string>, block: Buffer): Promise<Pick<PlainRecord, "fields"> | Fault> {
  const start = block.toString("latin1", 0, KEPT_OF_TOO_LARGE_BYTES);
  const status = /^HTTP\/[\d.]+ +(\d{3})/i.exec(start)?.[1];
  if (!status) return { reason: "invalid_warc", detail: "The response record holds no HTTP response." };
  if (warc.has("warc-truncated")) {
    return { reason: "truncated", detail: `The crawler cut this response short (${warc.get("warc-truncated")}).` };
  }
  const blank = HEAD_END.exec(start);
  const http = headersOf(start.slice(0, blank?.index));
  const payload = block.subarray(blank ? blank.index + blank[0].length : block.length);
  const fields = {
    url: warc.get("warc-target-uri")?.replace(/^<(.*)>$/, "$1"),
    fetched_at: warc.get("warc-date"),
    http_status: status,
    content_type: http.get("content-type"),
  };
  const ours = warc.get("scrapehouse-record");
  if (ours !== undefined) {
    try {
      return { fields: { ...fields, ...JSON.parse(ours), body: payload } };
    } catch {
      return { reason: "invalid_warc", detail: "The Scrapehouse-Record header is not JSON." };
    }
  }
  const body = await decoded(payload, http);
  return Buffer.isBuffer(body) ? { fields: { ...fields, body } } : body;
}

/** Some crawlers store the payload decoded, and leave the headers that say otherwise. */
async function decoded(payload: Buffer, http: Map<string, string>): Promise<Buffer | Fault> {
  const chunks = /chunked/i.test(http.get("transfer-encoding") ?? "") ? unchunked(payload) : [payload];
  if (!chunks) return { reason: "truncated", detail: "The chunked body is cut off before its end." };
  const bytes = Buffer.concat(chunks);
  const coding = http.get("content-encoding") ?? "";
  if (/^(?:x-)?gzip$/i.test(coding) && bytes[0] !== 0x1f) return bytes;
  const body = await readBody(Readable.from([bytes]), coding, MAX_BODY_BYTES);
  if (Buffer.isBuffer(body)) return body;
  return /^\s*[<{[]/.test(bytes.toString("latin1", 0, 64)) && isUtf8(bytes)
    ? bytes
    : { reason: body.reason, detail: body.detail };
}

function unchunked(payload: Buffer): Buffer[] | undefined {
  const chunks: Buffer[] = [];
  for (let at = 0; at < payload.length; ) {
    const [sizeLine, hex] =
      /^(?:\r?\n)?([\da-f]+) *(?:;.*)?\r?\n/i.exec(payload.toString("latin1", at, at + 256)) ?? [];
    if (!sizeLine || !hex) return at === 0 ? [payload] : undefined;
    const size = Number.parseInt(hex, 16);
    if (size === 0) return chunks;
    at += sizeLine.length + size;
    chunks.push(payload.subarray(at - size, at));
  }
  return payload.length === 0 ? [] : undefined;
}
