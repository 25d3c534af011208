import { messageOf, UsageError } from "../core/errors.js";
import { readMarket } from "../core/market.js";
import { decodeText } from "./files/decode-text.js";
import { unreadableFile } from "./files/list-inputs.js";
import type { BadRecord, PlainRecord } from "./files/plain-record.js";
import { peek, readBytes, withoutUtf16 } from "./files/read-bytes.js";
import { DELIMITERS, findHeader, readTable, splitRow, type TableLayout } from "./files/read-table.js";
import { scanJson } from "./files/scan-json.js";
import { splitLines } from "./files/split-lines.js";

type Row = PlainRecord | BadRecord;

const SNIFFED_BYTES = 64 * 1024;
const HAS_URL = /https?:\/\//i;
const STARTS_AS_URL = /^https?:\/\//i;
const COMMENT = /^\s*(?:#|\/\/\s)/;

/** The rows of a URL list in any of its formats, with the fields `url`, `market` and `ref`. */
export async function* readUrlListFile(path: string): AsyncGenerator<Row> {
  try {
    const { head, all } = await peek(withoutUtf16(readBytes(path)), SNIFFED_BYTES);
    const start = decodeText(head.subarray(0, head.lastIndexOf("\n") + 1 || undefined));
    if (/^(?:PK\W|ÐÏ)/.test(start) && head.includes(0)) {
      throw new UsageError("bad_url_list", `${path} is a workbook or an archive.`, { remedy: "Save the list as CSV." });
    }
    const lines = start.split(/\r\n|\r|\n/);
    if (/^\s*(?:\[\s*(?:["{\]]|$)|\{\s*$)/.test(start) || /^\s*\{\s*(?:\n|"urls")/.test(start)) {
      yield* jsonDocumentRows(all, path);
    } else {
      const layout = /^\s*\{/.test(start) ? undefined : layoutOf(lines, path);
      yield* layout && layout.columns.length > 1 ? readTable(all, layout) : lineRows(all, layout?.headerLine ?? 0);
    }
  } catch (error) {
    throw unreadableFile(path, error);
  }
}

function fieldName(heading: string): string | undefined {
  const word = heading.toLowerCase().replace(/[^a-z]/g, "");
  if (/^(?:source|product|page)?(?:url|link)s?$/.test(word) && !heading.includes("/")) return "url";
  if (/^markets?$/.test(word)) return "market";
  return /^ref(?:erence)?$/.test(word) ? "ref" : undefined;
}

function layoutOf(lines: readonly string[], path: string): TableLayout | undefined {
  const firstUrlAt = lines.findIndex((line) => HAS_URL.test(line) && !COMMENT.test(line));
  const header = findHeader(firstUrlAt === -1 ? lines : lines.slice(0, firstUrlAt), fieldName, "url");
  if (header && header.columns.length > 1) return header;
  const headerLine = header?.headerLine ?? (/^sep=/i.test(lines[0] ?? "") ? 1 : 0);
  const rows = lines.filter((line) => HAS_URL.test(line) && !COMMENT.test(line));
  const table = header ? undefined : headerlessLayout(rows, path);
  return { delimiter: ",", columns: ["url"], ...table, headerLine };
}

/**
 * With no header the columns are url, market and ref. URLs hold commas and semicolons too,
 * so those only part columns where most rows have a market in second place.
 */
function headerlessLayout(lines: readonly string[], path: string): Omit<TableLayout, "headerLine"> | undefined {
  for (const delimiter of DELIMITERS) {
    const rows = lines.map((line) => splitRow(line, delimiter) ?? []);
    const most = (holds: (cells: string[]) => unknown) => rows.filter(holds).length * 2 > rows.length;
    const hasMarkets = most(([, market]) => market === "" || (market && readMarket(market)));
    if (hasMarkets && most(([url]) => STARTS_AS_URL.test(url ?? ""))) {
      return { delimiter, columns: ["url", "market", "ref"] };
    }
    if (most((cells) => !HAS_URL.test(cells[0] ?? "") && cells.some((cell) => STARTS_AS_URL.test(cell)))) {
      throw new UsageError("bad_url_list", `${path} has several columns, and none is headed "url".`, {
        remedy: 'Head the columns "url" and, if you have them, "market" and "ref".',
      });
    }
  }
  return undefined;
}

/** One URL, or one JSON value, on each line. */
async function* lineRows(text: AsyncIterable<Buffer>, headerLine: number): AsyncGenerator<Row> {
  for await (const lines of splitLines(text)) {
    for (const { line, bytes } of lines) {
      const row = decodeText(bytes).trim();
      if (line <= headerLine || COMMENT.test(row) || /^[\s,;"]*$/.test(row)) continue;
      if (!row.startsWith("{")) {
        const url = /^"(.*)"$/.exec(row)?.[1]?.replaceAll('""', '"') ?? row.replace(/\s+#\s.*$/, "");
        yield { line, bytes, fields: { url } };
        continue;
      }
      try {
        const fields = fieldsOf(JSON.parse(row));
        if (typeof fields.ref === "number") fields.ref = scanJson(bytes, "ref").member?.toString() ?? fields.ref;
        yield { line, bytes, fields };
      } catch (error) {
        yield { line, bytes, reason: "invalid_json", detail: `The line is not JSON (${messageOf(error)}).` };
      }
    }
  }
}

/** An array, or `{ "urls": […] }`, read whole. An entry's position stands for its line. */
async function* jsonDocumentRows(text: AsyncIterable<Buffer>, path: string): AsyncGenerator<Row> {
  const chunks: Buffer[] = [];
  for await (const chunk of text) chunks.push(chunk);
  let document: unknown;
  try {
    document = JSON.parse(decodeText(Buffer.concat(chunks)));
  } catch (cause) {
    throw new UsageError("bad_url_list", `${path} is not valid JSON: ${messageOf(cause)}.`, { cause });
  }
  const entries = [(document as { urls?: unknown }).urls ?? document].flat();
  for (const [index, entry] of entries.entries()) {
    yield { line: index + 1, bytes: Buffer.from(JSON.stringify(entry)), fields: fieldsOf(entry) };
  }
}

function fieldsOf(entry: unknown): Record<string, unknown> {
  if (typeof entry !== "object" || entry === null) return { url: entry };
  const fields: Record<string, unknown> = {};
  for (const [key, value] of Object.entries(entry)) {
    const name = fieldName(key);
    if (name && (key === name || !(name in fields))) fields[name] = value;
  }
  return fields;
}
