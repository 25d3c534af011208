import { randomBytes } from "node:crypto";
import { codeOf } from "../core/errors.js";

const UNIQUE_VIOLATION = "23505";
/** Below this, staging costs little beside the rest of the batch. */
const LEAST_ROWS = 1000;

/** A staging table lives and dies within one transaction: no other writer can see it, and a crash leaves none. */
export const stagingName = (): string => `_staging_${randomBytes(8).toString("hex")}`;

/** Thrown by a straight write that meets earlier rows which the table's key lets pass. */
export class NotAllNew extends Error {}

/** Two ways to write one batch, each a transaction of its own. */
interface Writes<Result> {
  rows: number;
  /** Copies into the table itself, and fails if any of the batch is there. */
  straight: () => Promise<Result>;
  staged: () => Promise<Result>;
  newRowsOf: (result: Result) => number;
}

/**
 * For the batches of one stream. After a batch that was all new, it bets that the next is too, and spares it the
 * staging table and the merge. A lost bet is rolled back and staged, and is the stream's last.
 */
export function stageUnlessNew(): <Result>(writes: Writes<Result>) => Promise<Result> {
  let [wasAllNew, hasLost] = [false, false];
  return async ({ rows, straight, staged, newRowsOf }) => {
    if (wasAllNew && !hasLost && rows >= LEAST_ROWS) {
      try {
        return await straight();
      } catch (error) {
        if (!(error instanceof NotAllNew) && codeOf((error as Error).cause) !== UNIQUE_VIOLATION) throw error;
        hasLost = true;
      }
    }
    const result = await staged();
    wasAllNew = newRowsOf(result) === rows;
    return result;
  };
}
