import { isUtf8 } from "node:buffer";
import { messageOf } from "../../core/errors.js";
import { MAX_BODY_BYTES } from "../../core/response.js";
import { decodeText } from "./decode-text.js";
import type { BadRecord, PlainRecord } from "./plain-record.js";
import { scanJson, trimJson } from "./scan-json.js";
import { type Line, splitLines } from "./split-lines.js";

const DEEPEST_NESTING = 200;

/** One JSON object a line. Blank lines are skipped. */
export async function* readJsonLines(text: AsyncIterable<Buffer>): AsyncGenerator<(PlainRecord | BadRecord)[]> {
  for await (const lines of splitLines(text)) {
    const records: (PlainRecord | BadRecord)[] = [];
    for (const line of lines) {
      const record = readJsonRecord(line);
      if (record) records.push(record);
    }
    if (records.length > 0) yield records;
  }
}

function readJsonRecord({ line, bytes: whole, isTooLong }: Line): PlainRecord | BadRecord | undefined {
  const bad = (reason: string, detail: string) => ({ line, bytes: whole, reason, detail });
  if (isTooLong) return bad("too_large", `The record is over ${MAX_BODY_BYTES / 2 ** 20} MB. Only its start is kept.`);
  // Files that were joined end to end carry their byte order marks along.
  const bytes = trimJson(whole, whole[0] === 0xef && whole[1] === 0xbb && whole[2] === 0xbf ? 3 : 0);
  if (bytes.length === 0) return undefined;

  const { depth, member } = scanJson(bytes, "body");
  if (depth > DEEPEST_NESTING) return bad("too_deep", `The record is nested more than ${DEEPEST_NESTING} deep.`);
  let text = bytes.toString();
  if (text.includes("\ufffd") && !isUtf8(bytes)) {
    // Read as windows-1252, the valid characters of a damaged UTF-8 line would turn into other ones.
    if (/[\x80-\ufffc]/.test(text)) return bad("bad_encoding", "The line is partly UTF-8. Save the file as UTF-8.");
    text = decodeText(bytes);
  }

  let value: unknown;
  try {
    value = parseLeniently(text);
  } catch (error) {
    return bad("invalid_json", `The line is not JSON (${messageOf(error)}). Write one JSON object on each line.`);
  }
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    return bad("invalid_json", "The line is not a JSON object. Write one JSON object on each line.");
  }
  const fields = value as Record<string, unknown>;
  // A numeric id may have more digits than a double holds.
  if (typeof fields.job_id === "number") fields.job_id = scanJson(bytes, "job_id").member?.toString();
  return { line, bytes, fields, jsonBody: typeof fields.body === "string" ? undefined : member };
}

/** JSON forbids a bare control character in a string, but careless writers leave them, and the meaning is clear. */
function parseLeniently(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    let isInString = false;
    const escaped = text.replace(/\\.|"|[^ -\uffff]/gs, (found) => {
      if (found === '"') isInString = !isInString;
      return isInString && found < " " ? JSON.stringify(found).slice(1, -1) : found;
    });
    return JSON.parse(escaped);
  }
}
