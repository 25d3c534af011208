import type { DeadLetter } from "../../core/dead-letter.js";
import { readJsonLines } from "./json-lines.js";
import { listInputs, unreadableFile } from "./list-inputs.js";
import type { BadRecord, PlainRecord } from "./plain-record.js";
import { DamagedFileError, readBytes, withoutUtf16 } from "./read-bytes.js";
import { type FileResponse, type RecordOptions, responseOf } from "./record-response.js";

export { type Input, listInputs } from "./list-inputs.js";
export type { FileResponse } from "./record-response.js";

export interface ReadRecordsOptions extends RecordOptions {
  /** Told how many bytes have been read from disk so far, over all files. It ends at the sum of their sizes. */
  onBytes?: ((read: number) => void) | undefined;
}

/** Streams the backfill records of files and folders, in small chunks. Each gives a response or a dead letter. */
export async function* readRecords(
  paths: readonly string[],
  options: ReadRecordsOptions,
): AsyncGenerator<(FileResponse | DeadLetter)[]> {
  const { source } = options;
  let readSoFar = 0;
  const count = (bytes: number) => {
    readSoFar += bytes;
    options.onBytes?.(readSoFar);
  };
  for (const { path: file } of await listInputs(paths)) {
    for await (const records of plainRecords(file, count)) {
      yield records.map((record) => {
        if ("fields" in record) return responseOf(record, file, options);
        const { bytes, ...fault } = record;
        return { source, file, ...fault, body: bytes };
      });
    }
  }
}

async function* plainRecords(
  file: string,
  count: (bytes: number) => void,
): AsyncGenerator<(PlainRecord | BadRecord)[]> {
  let last: PlainRecord | BadRecord | undefined;
  try {
    for await (const records of readJsonLines(withoutUtf16(readBytes(file, count)))) {
      last = records.at(-1);
      yield records;
    }
  } catch (error) {
    if (!(error instanceof DamagedFileError)) throw unreadableFile(file, error);
    const line = last?.line ?? 0;
    const detail = `After line ${line}, ${error.message}. Load a whole copy of the file to get the rest.`;
    yield [{ line: line + 1, bytes: Buffer.alloc(0), reason: error.code, detail }];
  }
}
