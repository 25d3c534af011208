/** One record of a file, whatever the format, before its fields are understood. */
export interface PlainRecord {
  line: number;
  /** The record as it stands in the file. */
  bytes: Buffer;
  fields: Record<string, unknown>;
  /** The bytes of a `body` field that is a JSON value and not a string. */
  jsonBody?: Buffer | undefined;
}

/** A piece of a file that is no record. */
export interface BadRecord {
  line: number;
  bytes: Buffer;
  reason: string;
  detail: string;
}
