import { ScrapehouseError } from "../core/errors.js";
import type { Connection } from "./connection.js";
import type { Database } from "./database.js";
import { lockTransaction } from "./locks.js";
import { statement } from "./statement.js";

/** Marks a partition as ours, so that one left detached is told from somebody's table of the same name. */
const OUR_COMMENT = "A scrapehouse partition. Query its parent.";

/** A calendar month in UTC. */
export interface Month {
  start: Date;
  end: Date;
}

export function monthOf(instant: Date): Month {
  const [year, month] = [instant.getUTCFullYear(), instant.getUTCMonth()];
  return { start: new Date(Date.UTC(year, month, 1)), end: new Date(Date.UTC(year, month + 1, 1)) };
}

export function monthsOf(instants: Iterable<Date>): Month[] {
  const samples = new Map<number, Date>();
  for (const instant of instants) samples.set(instant.getUTCFullYear() * 12 + instant.getUTCMonth(), instant);
  return [...samples.values()].map(monthOf);
}

export function partitionName(table: string, { start }: Month): string {
  return `_${table}_${start.toISOString().slice(0, 7).replace("-", "_")}`;
}

interface PartitionState {
  name: string;
  state: "absent" | "attached" | "detaching" | "detached" | "foreign";
  /** The owner of the parent table, quoted. */
  owner: string;
}

function readStates(connection: Connection, table: string, months: Month[]): Promise<PartitionState[]> {
  const names = months.map((month) => partitionName(table, month));
  return connection.transaction((tx) => tx.rows(statement("partition-states"), [table, names, OUR_COMMENT]));
}

/**
 * Makes the partitions that are missing, each in a transaction of its own. `CREATE TABLE … PARTITION OF` would queue
 * behind an analyst's long query, and every loader behind it; `ATTACH` does not.
 */
export async function ensurePartitions(db: Database, table: string, months: Month[]): Promise<void> {
  if (months.length === 0) return;
  const states = await db.transaction((tx) => readStates(tx, table, months));
  for (const month of months.filter((_, index) => states[index]?.state !== "attached")) {
    await db.transaction((tx) => attach(tx, table, month));
  }
}

async function attach(tx: Connection, table: string, month: Month): Promise<void> {
  // Not a session's lock, which a transaction pooler would leave with some other client.
  await lockTransaction(tx, `partitions:${table}`);
  const [{ name, state, owner }] = (await readStates(tx, table, [month])) as [PartitionState];
  if (state === "attached") return;
  if (state === "foreign") {
    throw new ScrapehouseError("name_taken", `"${name}" is needed as a partition of ${table}, but is not ours.`, {
      remedy: "Rename it, then run the command again.",
    });
  }
  // A prune that was killed half-way leaves a partition detaching or detached. It comes back with its rows.
  if (state === "detaching") await tx.execute(`alter table ${table} detach partition ${name} finalize`);
  if (state === "absent") {
    await tx.execute(`create table ${name} (like ${table} including all excluding comments)`);
    await tx.execute(`comment on table ${name} is '${OUR_COMMENT}'`);
    // Otherwise a month that an administrator loaded could not be pruned or upgraded by the usual role.
    await tx.execute(`alter table ${name} owner to ${owner}`);
  }
  const [from, to] = [month.start.toISOString(), month.end.toISOString()];
  await tx.execute(`alter table ${table} attach partition ${name} for values from ('${from}') to ('${to}')`);
}
