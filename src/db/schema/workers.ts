import { boolean, integer, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { instant } from "./columns.js";

/** Tells workers which queues there are. The work itself is in BullMQ's tables. */
export const assignment = pgTable("_assignment", {
  queue: text("queue").primaryKey(),
  /** Such as `run:shop`. A restarted coordinator finds by it what it left behind. */
  task: text("task").notNull(),
  brief: jsonb("brief").notNull(),
  isOpen: boolean("is_open").notNull().default(true),
  /** Its coordinator keeps moving this on. */
  expiresAt: instant("expires_at").notNull(),
});

export const worker = pgTable("_worker", {
  name: text("name").primaryKey(),
  concurrency: integer("concurrency").notNull(),
  /** By queue: null if it works there, or else why it refuses to. */
  answers: jsonb("answers").notNull(),
  expiresAt: instant("expires_at").notNull(),
});

/** Written with a chunk's rows, so that a chunk that is done twice is stored and counted once. */
export const storedChunk = pgTable(
  "_stored_chunk",
  { queue: text("queue").notNull(), chunk: integer("chunk").notNull(), tally: jsonb("tally") },
  (table) => [primaryKey({ name: "_stored_once", columns: [table.queue, table.chunk] })],
);

export const hostPace = pgTable("_host_pace", {
  host: text("host").primaryKey(),
  lastRequestAt: instant("last_request_at").notNull(),
});
