import { hash } from "node:crypto";

/** Known before the request is made. `key` tells apart imported items that share one page. */
export function jobId(url: string, market: string, window: string, key?: string): string {
  return hash("sha256", key === undefined ? `${url}|${market}|${window}` : `${url}|${market}|${window}|${key}`);
}

/** Hex SHA-256 of a body as received, after HTTP decompression. */
export function bodyHash(body: Uint8Array): string {
  return hash("sha256", body);
}
