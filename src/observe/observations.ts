import type { Kind, ParseStatus } from "../core/reading.js";
import type { Connection } from "../db/connection.js";
import { lockTransaction } from "../db/locks.js";
import { statement } from "../db/statement.js";
import { tableParts } from "./kinds.js";

/** Whoever writes a source's observations holds this, and then looks again at what is left to do. */
export function lockSource(tx: Connection, source: string): Promise<void> {
  return lockTransaction(tx, `observations:${source}`);
}

/** Inserts the rows of a query, which has the table's columns, and the keys and sightings by which current views find them. */
export async function insertObservations(
  tx: Connection,
  kind: Kind,
  query: string,
  values?: unknown[],
): Promise<Record<ParseStatus, number>> {
  // First, as the query may select only what is not in the table yet.
  if (kind === "job")
    await tx.execute(statement("add-sightings", { points: statement("pages-as-sightings", { query }) }), values);
  const { table, keyColumns } = tableParts(kind);
  return noteObservations(
    tx,
    kind,
    `insert into ${table} ${query}\nreturning ${keyColumns}, window_start, parse_status`,
    values,
  );
}

/** Adds the keys of rows, which may be in the table already. `written` gives their key columns, window and status. */
export function noteObservations(
  tx: Connection,
  kind: Kind,
  written: string,
  values?: unknown[],
): Promise<Record<ParseStatus, number>> {
  return tx.row(statement("insert-observations", { ...tableParts(kind), written }), values);
}
