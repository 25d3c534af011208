import type { Connection } from "../../db/connection.js";
import type { Partition } from "../../db/partitions.js";
import { statement } from "../../db/statement.js";

/** Why a partition that is old enough stays. */
export interface Obstacle {
  reason: "untyped" | "dependents" | "busy" | "changed" | "damaged";
  message: string;
}

export interface Contents {
  rows: number;
  /** On disk, with indexes. */
  bytes: number;
  /** Changes whenever a row is added, replaced or removed. */
  fingerprint: string;
}

export function contentsOf(tx: Connection, { name }: Partition): Promise<Contents> {
  return tx.row(
    `select count(*)::float8 as rows, pg_total_relation_size('${name}')::float8 as bytes,
       concat(count(*), ':', sum(xmin::text::bigint)) as fingerprint from ${name}`,
  );
}

export async function dependentsOf(tx: Connection, { name }: Partition): Promise<Obstacle | undefined> {
  const objects = (await tx.rows<{ object: string }>(statement("prune-dependents"), [name])).map((row) => row.object);
  if (objects.length === 0) return undefined;
  return {
    reason: "dependents",
    message: `The partition ${name} is used by ${objects.join(", ")}. Base your objects on the parent table, or drop them.`,
  };
}

/** The queue alone is no proof: somebody may have deleted a page's observations. */
export async function untypedIn(
  tx: Connection,
  { table, name, month }: Partition,
  observationsSince: Date | undefined,
): Promise<Obstacle | undefined> {
  if (table !== "scrape_raw") return undefined;
  const { queued, forgotten } = await tx.row<{ queued: number; forgotten: number }>(
    statement("prune-untyped", { partition: name }),
    [month.start, month.end, observationsSince ?? "-infinity"],
  );
  const pages = queued + forgotten;
  if (pages === 0) return undefined;
  const command = `scrapehouse type${forgotten > 0 ? " --rescan" : ""}`;
  return {
    reason: "untyped",
    message: `${pages} of its pages ${pages === 1 ? "is" : "are"} not typed yet. Run: ${command}`,
  };
}
