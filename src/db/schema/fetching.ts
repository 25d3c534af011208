import { bigint, integer, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { instant, keyText } from "./columns.js";

/** Credits are reserved here before a request is made, so a budget holds across processes and crashes. */
export const creditLedger = pgTable(
  "_credit_ledger",
  {
    account: text("account").notNull(),
    windowLabel: text("window_label").notNull(),
    spent: bigint("spent", { mode: "number" }).notNull(),
    /** Set by the process that learns that nobody should go on, and cleared when a run starts. */
    stopCode: text("stop_code"),
    stopMessage: text("stop_message"),
  },
  (table) => [primaryKey({ name: "_one_ledger_per_window", columns: [table.account, table.windowLabel] })],
);

/** For `refetch: "changed"`: by what each page was known when it last landed. */
export const pageVersion = pgTable("_page_version", {
  pageId: uuid("page_id").primaryKey(),
  source: keyText("source").notNull(),
  windowStart: instant("window_start").notNull(),
  version: text("version"),
  etag: text("etag"),
  lastModified: text("last_modified"),
});

/** Batches that a run has counted. One whose commit went unheard is landed again, but not counted again. */
export const countedBatch = pgTable(
  "_counted_batch",
  { runId: integer("run_id").notNull(), batchId: uuid("batch_id").notNull() },
  (table) => [primaryKey({ name: "_counted_once", columns: [table.runId, table.batchId] })],
);
