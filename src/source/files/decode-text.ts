import { isUtf8 } from "node:buffer";
import iconv from "iconv-lite";

/** UTF-8 if the bytes are valid as such, else windows-1252. Given a line or a cell, it needs no look ahead. */
export function decodeText(bytes: Buffer): string {
  return isUtf8(bytes) ? bytes.toString() : iconv.decode(bytes, "windows-1252");
}
