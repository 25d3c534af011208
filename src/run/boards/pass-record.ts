import { storableText } from "../../core/storable-text.js";
import type { Connection, Session } from "../../db/connection.js";
import { listingPass, type PassOutcome } from "../../db/schema/postings.js";
import { statement } from "../../db/statement.js";
import { addSightings, type PassKey, type Sighting } from "../../observe/sightings.js";

/** How one walk through a listing ended. Only a complete one closes the `absent` postings. */
export interface PassReport {
  market: string;
  board: string;
  outcome: PassOutcome;
  reason: string | null;
  seen: number;
  absent: number;
  /** Its listing could not be read. */
  failed: boolean;
}

interface Evidence {
  wereOpen: number;
  absent: number;
  /** Absent now, but shown by one of the two passes before. */
  seenLately: number;
  hasBeenComplete: boolean;
  seenWhenHeld: number[];
}

const SIGHTINGS_PER_WRITE = 500;
const LONGEST_UNWRITTEN_MS = 1000;
/** A live board turns over a little between passes that agree. */
const CHURN = 0.1;

/** The evidence that one pass leaves: its sightings as it goes, and at its end whether it was complete. */
export class PassRecord {
  readonly #db: Session;
  readonly #key: PassKey;
  readonly #runId: number;
  #unwritten: Sighting[] = [];
  #writtenAtMs = performance.now();

  constructor(db: Session, key: PassKey, runId: number) {
    this.#db = db;
    this.#key = key;
    this.#runId = runId;
  }

  /** Until `end` says otherwise, it stands as incomplete. */
  begin(): Promise<void> {
    return this.#db.transaction((tx) =>
      this.#write(tx, { outcome: "incomplete", reason: "it did not end", seen: 0, absent: 0 }),
    );
  }

  async sight(sighting: Sighting): Promise<void> {
    const count = this.#unwritten.push(sighting);
    if (count >= SIGHTINGS_PER_WRITE || performance.now() - this.#writtenAtMs >= LONGEST_UNWRITTEN_MS)
      await this.#flush();
  }

  /** `flaw` says why the pass does not show everything. Every sighting is committed before the outcome is. */
  async end(seen: number, flaw: string | undefined, isAccepted: boolean): Promise<Omit<PassReport, "failed">> {
    await this.#flush();
    const { source, market, board, startedAt } = this.#key;
    return this.#db.transaction(async (tx) => {
      const evidence = flaw
        ? undefined
        : await tx.row<Evidence>(statement("pass-evidence"), [source, market, board, startedAt]);
      const doubt = evidence && !isAccepted ? doubtOf(seen, evidence) : undefined;
      const outcome: PassOutcome = flaw ? "incomplete" : doubt ? "held" : "complete";
      const result = {
        outcome,
        reason: flaw ? storableText(flaw) : (doubt ?? null),
        seen,
        absent: evidence?.absent ?? 0,
      };
      await this.#write(tx, result);
      return { market, board, ...result };
    });
  }

  async #flush(): Promise<void> {
    const sightings = this.#unwritten;
    this.#unwritten = [];
    if (sightings.length > 0) await this.#db.transaction((tx) => addSightings(tx, this.#key, sightings));
    this.#writtenAtMs = performance.now();
  }

  async #write(tx: Connection, result: Omit<PassReport, "market" | "board" | "failed">): Promise<void> {
    await tx.orm
      .insert(listingPass)
      .values({ ...this.#key, runId: this.#runId, ...result })
      .onConflictDoUpdate({
        target: [listingPass.source, listingPass.market, listingPass.board, listingPass.startedAt],
        set: result,
      });
  }
}

/** An empty or shrunken listing is more often a broken site than a closed board, until three passes in a row agree. */
function doubtOf(
  seen: number,
  { wereOpen, absent, seenLately, hasBeenComplete, seenWhenHeld }: Evidence,
): string | undefined {
  const isSuspect = absent * 2 > wereOpen || (seen === 0 && !hasBeenComplete);
  const agreeing = seenWhenHeld.filter((earlier) => Math.abs(earlier - seen) <= seen * CHURN);
  if (!isSuspect || (agreeing.length === 2 && seenLately <= seen * CHURN)) return undefined;
  return `it ${seen === 0 ? "is empty" : `shows ${seen}`}, and would close ${absent} of ${wereOpen} open postings`;
}
