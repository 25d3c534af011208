import { isUtf8 } from "node:buffer";
import { decodeBuffer } from "encoding-sniffer";

/** The text of a stored body, in the encoding that a browser would choose. */
export function decodeBody(bytes: Uint8Array, contentType: string | null): string {
  const label = /charset=["']?([\w-]+)/i.exec(contentType ?? "")?.[1];
  return decodeBuffer(Buffer.from(bytes.buffer, bytes.byteOffset, bytes.byteLength), {
    ...(label ? { transportLayerEncodingLabel: label } : {}),
    defaultEncoding: isUtf8(bytes) ? "utf-8" : "windows-1252",
  });
}
