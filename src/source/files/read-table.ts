import { parse } from "csv-parse/sync";
import { MAX_BODY_BYTES } from "../../core/response.js";
import { decodeText } from "./decode-text.js";
import type { BadRecord, PlainRecord } from "./plain-record.js";
import { type Line, splitLines } from "./split-lines.js";

export interface TableLayout {
  delimiter: string;
  /** A field name for each column. Columns with none are left out. */
  columns: readonly (string | undefined)[];
  /** Lines up to this one hold the title and the header. */
  headerLine: number;
}

export const DELIMITERS = [",", ";", "\t", "|"] as const;

/** The trimmed cells of one row, or undefined if a quote is left open. */
export function splitRow(row: string, delimiter: string): string[] | undefined {
  if (!row.includes('"')) return row.split(delimiter).map((cell) => cell.trim());
  for (const trim of [true, false]) {
    try {
      const [cells = []] = parse(row, { delimiter, relax_quotes: true, trim, record_delimiter: "\r\r\r" });
      return cells.map((cell) => cell.trim());
    } catch {
      // Trimming reads `a, "b"`, but refuses `"a" b`, which the second pass takes as it stands.
    }
  }
  return undefined;
}

/** Finds the header among a file's first lines. `nameOf` gives a heading's field name; `required` must be one. */
export function findHeader(
  lines: readonly string[],
  nameOf: (heading: string) => string | undefined,
  required: string,
): TableLayout | undefined {
  const declared = /^"?sep=(.)"?\s*$/i.exec(lines[0] ?? "")?.[1];
  let found: TableLayout | undefined;
  for (const [index, line] of lines.entries()) {
    const layouts = (declared ? [declared] : DELIMITERS)
      .map((delimiter) => ({ delimiter, columns: splitRow(line, delimiter)?.map(nameOf) ?? [], headerLine: index + 1 }))
      .filter(({ columns }) => columns.includes(required));
    // Of two candidates the later one is the header, and the earlier a title such as "Links".
    found = layouts.sort((a, b) => b.columns.length - a.columns.length)[0] ?? found;
  }
  return found;
}

/** The rows under a table's header. Empty rows and `#` comments are skipped, and a quoted cell may span lines. */
export async function* readTable(
  text: AsyncIterable<Buffer>,
  layout: TableLayout,
  longestRowLines = 1000,
): AsyncGenerator<PlainRecord | BadRecord> {
  const waiting: Line[] = [];

  function* takeRows(isLast: boolean): Generator<PlainRecord | BadRecord> {
    for (let first = waiting[0]; first; first = waiting[0]) {
      const { line, bytes } = first;
      const isComment = /^\s*#/.test(bytes.toString("latin1", 0, 16));
      const row = isComment ? { cells: [], bytes, lines: 1 } : rowAt(waiting, layout.delimiter, longestRowLines);
      if (!row && !isLast && waiting.length < longestRowLines) return;
      waiting.splice(0, row?.lines ?? 1);
      if (first.isTooLong) {
        yield { line, bytes, reason: "too_large", detail: `The row is over ${MAX_BODY_BYTES / 2 ** 20} MB.` };
      } else if (!row) {
        yield { line, bytes, reason: "invalid_csv", detail: "A quote is opened and never closed." };
      } else if (row.cells.slice(layout.columns.length).some(Boolean)) {
        const detail = `The row has more cells than the table has columns. Quote values that hold "${layout.delimiter}".`;
        yield { line, bytes: row.bytes, reason: "invalid_csv", detail };
      } else if (row.cells.some(Boolean)) {
        const fields: Record<string, unknown> = {};
        for (const [index, name] of layout.columns.entries()) if (name) fields[name] ??= row.cells[index];
        yield { line, bytes: row.bytes, fields };
      }
    }
  }

  for await (const lines of splitLines(text)) {
    for (const line of lines) if (line.line > layout.headerLine) waiting.push(line);
    yield* takeRows(false);
  }
  yield* takeRows(true);
}

/** The row that starts at the first line, if it ends within these lines. */
function rowAt(lines: readonly Line[], delimiter: string, mostLines: number) {
  const pieces: Buffer[] = [];
  let quotes = 0;
  for (const [index, { bytes: piece }] of lines.entries()) {
    if (index === mostLines) break;
    pieces.push(...(index === 0 ? [piece] : [Buffer.from("\n"), piece]));
    for (let at = piece.indexOf('"'); at !== -1; at = piece.indexOf('"', at + 1)) quotes++;
    if (index > 0 && quotes % 2 === 1) continue;
    const bytes = index === 0 ? piece : Buffer.concat(pieces);
    const cells = splitRow(decodeText(bytes), delimiter);
    if (cells) return { cells, bytes, lines: index + 1 };
  }
  return undefined;
}
