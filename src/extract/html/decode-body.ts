import { isAscii, isUtf8, transcode } from "node:buffer";
import { decodeBuffer } from "encoding-sniffer";
import { sniffEncoding } from "./sniff-encoding.js";

const ESCAPE = 0x1b;
/** From here up, `transcode` repays its extra buffer: it decodes UTF-8 several times faster than `toString`. */
const TRANSCODE_FROM_BYTES = 4096;

/**
 * The text of a stored body, without its byte order mark. Bytes that its encoding lacks become U+FFFD.
 * `charset` is that of the response's context, which outranks the content type and any meta tag.
 */
export function decodeBody(bytes: Uint8Array, contentType: string | null, charset?: string): string {
  const buffer = Buffer.isBuffer(bytes) ? bytes : Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  // ASCII reads the same under any label, unless it is UTF-16 (which has NULs) or ISO-2022-JP (which has escapes).
  if (isAscii(buffer) && !buffer.includes(0) && !buffer.includes(ESCAPE)) return buffer.toString("latin1");
  const encoding = sniffEncoding(buffer, charset ? `text/plain; charset=${charset}` : contentType);
  if (encoding === "UTF-8") return decodeUtf8(buffer);
  // Not Node's TextDecoder: several releases read windows-1252 as Latin-1, which loses the euro sign.
  return decodeBuffer(buffer, { userEncoding: encoding, maxBytes: 0 });
}

function decodeUtf8(buffer: Buffer): string {
  const body = buffer[0] === 0xef && buffer[1] === 0xbb && buffer[2] === 0xbf ? buffer.subarray(3) : buffer;
  if (body.length < TRANSCODE_FROM_BYTES || !isUtf8(body)) return body.toString("utf8");
  return transcode(body, "utf8", "utf16le").toString("utf16le");
}
