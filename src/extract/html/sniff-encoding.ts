import { isUtf8 } from "node:buffer";
import { ResultType, Sniffer } from "encoding-sniffer/sniffer";

const PRESCAN_BYTES = 1024;
/** A browser that meets a later declaration starts again, and pages with long heads rely on that. */
const LATE_DECLARATION_BYTES = 256 * 1024;
const CHARSET = /;\s*charset\s*=\s*["']?\s*([^\s"';,]+)/i;
const JSON_TYPE = /^[^;]*[/+]json\s*(?:;|$)/i;

/**
 * The WHATWG name of a body's encoding: by its byte order mark, the header's charset, a meta tag or an XML
 * declaration, in that order. With no usable label it is UTF-8 if it is valid, else windows-1252.
 */
export function sniffEncoding(bytes: Uint8Array, contentType: string | null): string {
  const label = CHARSET.exec(contentType ?? "")?.[1];
  // A meta tag inside JSON is quoted from some other page. Three bytes hold any byte order mark.
  const isJson = JSON_TYPE.test(contentType ?? "") || looksLikeJson(bytes);
  const declared = declaredEncoding(bytes, isJson ? 3 : PRESCAN_BYTES, label);
  if (declared) return declared;
  if (isUtf8(bytes)) return "UTF-8";
  return (isJson ? null : declaredEncoding(bytes, LATE_DECLARATION_BYTES)) ?? "windows-1252";
}

function declaredEncoding(bytes: Uint8Array, maxBytes: number, label?: string): string | null {
  const sniffer = new Sniffer(label ? { maxBytes, transportLayerEncodingLabel: label } : { maxBytes });
  sniffer.write(bytes);
  // "replacement" stands for encodings that browsers refuse; it would turn the whole page into one U+FFFD.
  return sniffer.resultType === ResultType.DEFAULT || sniffer.encoding === "replacement" ? null : sniffer.encoding;
}

function looksLikeJson(bytes: Uint8Array): boolean {
  const first = bytes.find(isVisible);
  const last = bytes.findLast(isVisible);
  return (first === 0x7b && last === 0x7d) || (first === 0x5b && last === 0x5d);
}

function isVisible(byte: number): boolean {
  return byte > 0x20;
}
