import type { Failure } from "../failure.js";

/** What a worker says of a chunk. BullMQ takes one such answer, however many workers have had the chunk. */
export interface ChunkOutcome<Tally> {
  /** The positions of the items that it did not get to. They are queued again. */
  left: number[];
  tally: Tally;
  /** Ends the work for everybody. */
  failure?: Failure | undefined;
}

/** A worker's part in one assignment. */
export interface Duty<Item = never, Tally = unknown> {
  /** How many chunks it holds at once. */
  chunks: number;
  perform(items: Item[], chunk: number): Promise<ChunkOutcome<Tally>>;
  close(): Promise<void>;
}
