import { sql } from "drizzle-orm";
import { check, index, integer, jsonb, pgTable, text } from "drizzle-orm/pg-core";
import type { ResponseContext } from "../../core/response.js";
import { instant, keyText } from "./columns.js";

/** `recorded` until the provider takes the job (`outstanding`) or does not (`refused`). Any state may still land. */
export type DeliveryState = "recorded" | "outstanding" | "refused" | "expired" | "dead" | "landed";

/** One submission of a job. A job that is submitted again has several, and each may still call back. */
export const delivery = pgTable(
  "_delivery",
  {
    tokenHash: keyText("token_hash").primaryKey(),
    source: keyText("source").notNull(),
    jobId: keyText("job_id").notNull(),
    windowLabel: text("window_label").notNull(),
    windowStart: instant("window_start").notNull(),
    sourceUrl: text("source_url").notNull(),
    market: text("market").notNull(),
    context: jsonb("context").$type<ResponseContext>().notNull(),
    account: text("account").notNull(),
    credits: integer("credits").notNull(),
    runId: integer("run_id").notNull(),
    state: text("state").$type<DeliveryState>().notNull(),
    submittedAt: instant("submitted_at").notNull().defaultNow(),
    expiresAt: instant("expires_at").notNull(),
  },
  (table) => [
    index("_delivery_outstanding").on(table.source, table.jobId).where(sql`state = 'outstanding'`),
    check(
      "_delivery_state_is_known",
      sql`state in ('recorded', 'outstanding', 'refused', 'expired', 'dead', 'landed')`,
    ),
  ],
);
