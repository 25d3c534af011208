import { randomBytes } from "node:crypto";
import type { Source } from "../config/config.js";
import { codeOf } from "../core/errors.js";
import type { ParseStatus } from "../core/reading.js";
import type { Connection, Session } from "../db/connection.js";
import { statement } from "../db/statement.js";
import { registerExtractors } from "./extractor-registry.js";
import { tableParts } from "./kinds.js";
import { insertObservations, lockSource, noteObservations } from "./observations.js";
import type { TypeCounts } from "./type-source.js";
import type { TypedBatch } from "./typist.js";

const UNIQUE_VIOLATION = "23505";
/** Below this, staging costs little beside the rest of the batch. */
const LEAST_ROWS = 1000;

type Statuses = Record<ParseStatus, number>;

class AlreadyReadError extends Error {}

/**
 * Writes a typed batch and takes it off the queue, in one transaction. It counts the pages that this transaction, and
 * no other, took off, and the rows that it wrote. After a batch in which every row was new, it bets that the next is
 * alike and spares it the staging table. A lost bet is rolled back and staged, and is the last.
 */
export function typedWriter(db: Session, source: Source): (ids: string[], typed: TypedBatch) => Promise<TypeCounts> {
  let [wasAllNew, hasLost] = [false, false];
  return async (ids, typed) => {
    const write = (insert: typeof staged): Promise<TypeCounts> =>
      db.transaction(async (tx) => {
        const statuses = await insert(tx, source, typed, ids);
        const { pages } = await tx.row<{ pages: number }>(statement("finish-untyped"), [ids]);
        return { typed: pages, ...statuses };
      });
    // The sightings of postings are made from the staged rows.
    if (source.kind === "price" && wasAllNew && !hasLost && typed.observations >= LEAST_ROWS) {
      try {
        return await write(straight);
      } catch (error) {
        if (!(error instanceof AlreadyReadError) && codeOf((error as Error).cause) !== UNIQUE_VIOLATION) throw error;
        hasLost = true;
      }
    }
    const counts = await write(staged);
    wasAllNew = rowsOf(counts) === typed.observations;
    return counts;
  };
}

const rowsOf = ({ ok, missing, unparseable }: Statuses): number => ok + missing + unparseable;

async function lockAndRegister(tx: Connection, source: Source, typed: TypedBatch): Promise<void> {
  await lockSource(tx, source.name);
  await registerExtractors(
    tx,
    source.pins.filter(({ name }) => typed.used(name)),
  );
}

async function staged(tx: Connection, source: Source, typed: TypedBatch, _ids: string[]): Promise<Statuses> {
  const parts = { ...tableParts(source.kind), staging: `_staging_${randomBytes(8).toString("hex")}` };
  await tx.execute(`create unlogged table ${parts.staging} (like ${parts.table})`);
  await typed.copyInto(tx, parts.staging);
  await lockAndRegister(tx, source, typed);
  const statuses = await insertObservations(tx, source.kind, statement("untyped-staged", parts));
  await tx.execute(`drop table ${parts.staging}`);
  return statuses;
}

async function straight(tx: Connection, source: Source, typed: TypedBatch, ids: string[]): Promise<Statuses> {
  const parts = tableParts(source.kind);
  await lockAndRegister(tx, source, typed);
  // If another process has taken a part of the batch, the count below could come right by chance.
  const queued = "select coalesce(sum(pages), 0)::int as pages from _untyped where id = any($1)";
  if ((await tx.row<{ pages: number }>(queued, [ids])).pages !== typed.pages) throw new AlreadyReadError();
  await typed.copyInto(tx, parts.table);
  const days = typed.days.sort((a, b) => a.getTime() - b.getTime());
  const values = [ids, days[0], days.at(-1)];
  const statuses = await noteObservations(tx, source.kind, statement("queued-observations", parts), values);
  // The table's key does not stop a second reading whose items have other keys than the first's.
  if (rowsOf(statuses) !== typed.observations) throw new AlreadyReadError();
  return statuses;
}
