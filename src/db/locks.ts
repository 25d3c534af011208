import { hash } from "node:crypto";
import type { Connection } from "./connection.js";
import type { Database } from "./database.js";

/** Advisory locks span the database, so the schema is part of the key: two warehouses never wait for each other. */
export function lockKey(schema: string, name: string): string {
  return hash("sha256", `scrapehouse|${schema}|${name}`, "buffer").readBigInt64BE().toString();
}

/** Waits for the lock, and holds it until the transaction ends. */
export async function lockTransaction(tx: Connection, name: string): Promise<void> {
  await tx.execute("select pg_advisory_xact_lock($1)", [lockKey(tx.schema, name)]);
}

/** Holds the lock on this connection for the length of `work`, across its transactions. */
export async function withSessionLock<T>(
  connection: Connection,
  { name, onWait }: { name: string; onWait?: () => void },
  work: () => Promise<T>,
): Promise<T> {
  const key = [lockKey(connection.schema, name)];
  const { taken } = await connection.row<{ taken: boolean }>("select pg_try_advisory_lock($1) as taken", key);
  if (!taken) {
    onWait?.();
    await connection.execute("select pg_advisory_lock($1)", key).catch((error: unknown) => {
      // After a client's timeout the server goes on waiting, and would give the lock to an idle member of the pool.
      connection.abandon();
      throw error;
    });
  }
  try {
    return await work();
  } finally {
    if (!connection.broken)
      await connection.execute("select pg_advisory_unlock($1)", key).catch(() => connection.abandon());
  }
}

interface Claim {
  release(): Promise<void>;
}

/** Takes the lock if it is free. The server frees it when this process dies, however it dies. */
export async function tryClaim(db: Database, name: string): Promise<Claim | undefined> {
  const client = await db.spareClient();
  const key = [lockKey(db.schema, name)];
  try {
    // Keepalives let the server notice a machine that vanished, and free the lock within two minutes.
    await client.query("set tcp_keepalives_idle = 60; set tcp_keepalives_interval = 10; set tcp_keepalives_count = 5");
    const { rows } = await client.query<{ taken: boolean }>("select pg_try_advisory_lock($1) as taken", key);
    if (rows[0]?.taken) {
      return {
        release: async () => {
          // Closing would free it too, but not before the next claim might be tried.
          await client.query("select pg_advisory_unlock($1)", key).catch(() => {});
          await client.end();
        },
      };
    }
  } catch (error) {
    await client.end();
    throw error;
  }
  await client.end();
  return undefined;
}

/** Whether any process holds the lock. Only looks: taking it, even briefly, could turn a run away. */
export async function isClaimed(tx: Connection, name: string): Promise<boolean> {
  const { held } = await tx.row<{ held: boolean }>(
    `select exists (
       select from pg_locks
       where locktype = 'advisory' and granted and objsubid = 1 and (classid::bigint << 32 | objid::bigint) = $1
         and database = (select oid from pg_database where datname = current_database())
     ) as held`,
    [lockKey(tx.schema, name)],
  );
  return held;
}
