import { promisify } from "node:util";
import { brotliCompress, brotliDecompressSync, constants } from "node:zlib";
import type { BodyCodec } from "../db/schema/raw.js";

const compress = promisify(brotliCompress);

/** Below this, compressing saves too little to pay for the call. */
const SMALL_BYTES = 1024;
/** 4 takes twice the time, to save a twenty-fifth of the disk. */
const QUALITY = 3;
/** A window of 1 MB loses nothing on pages, and the default has each encoder and decoder hold up to four times that. */
const WINDOW_BITS = 20;
const BYTE_ORDER_MARK = [0xef, 0xbb, 0xbf];
const [OPEN_BRACE, OPEN_BRACKET, SPACE] = [0x7b, 0x5b, 0x20];

/** JSON is left to PostgreSQL's own compression, so that SQL can read it. */
export function codecFor(body: Uint8Array): BodyCodec {
  if (body.length < SMALL_BYTES) return "identity";
  const first = body.find((byte) => byte > SPACE && !BYTE_ORDER_MARK.includes(byte));
  return first === OPEN_BRACE || first === OPEN_BRACKET ? "identity" : "brotli";
}

/** Runs in Node's thread pool, so that fetching goes on meanwhile. */
export function compressBody(body: Uint8Array): Promise<Buffer> {
  return compress(body, {
    chunkSize: Math.max(16 * 1024, body.length >> 2),
    params: {
      [constants.BROTLI_PARAM_QUALITY]: QUALITY,
      [constants.BROTLI_PARAM_LGWIN]: WINDOW_BITS,
      [constants.BROTLI_PARAM_SIZE_HINT]: body.length,
    },
  });
}

/** The bytes as they were received. */
export function restoreBody({
  body,
  bodyCodec,
  bodyBytes,
}: {
  body: Uint8Array;
  bodyCodec: BodyCodec;
  bodyBytes: number;
}): Uint8Array {
  return bodyCodec === "brotli" ? brotliDecompressSync(body, { chunkSize: Math.max(1024, bodyBytes + 1) }) : body;
}
