import { codeOf } from "../core/errors.js";
import type { Database } from "../db/database.js";
import { type LandCounts, type LandOptions, landPrepared } from "./land.js";
import type { PreparedBatch } from "./prepare-batch.js";

const UNIQUE_VIOLATION = "23505";
/** Below this, staging costs little beside the rest of the batch. */
const LEAST_ROWS = 1000;

/**
 * A `Loader`'s `write` for long streams. After a batch that was all new, it bets that the next is too, and spares it
 * the staging table and the merge. A lost bet is rolled back and staged, and is the stream's last.
 */
export function bulkWriter(db: Database, options: LandOptions): (batch: PreparedBatch) => Promise<LandCounts> {
  let [wasAllNew, hasLost] = [false, false];
  return async (batch) => {
    if (wasAllNew && !hasLost && batch.responses.length >= LEAST_ROWS) {
      try {
        return await landPrepared(db, batch, { ...options, straight: true });
      } catch (error) {
        if (codeOf((error as Error).cause) !== UNIQUE_VIOLATION) throw error;
        hasLost = true;
      }
    }
    const counts = await landPrepared(db, batch, options);
    wasAllNew = counts.landed === batch.responses.length;
    return counts;
  };
}
