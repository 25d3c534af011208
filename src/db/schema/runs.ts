import { sql } from "drizzle-orm";
import { boolean, check, index, integer, pgTable, text } from "drizzle-orm/pg-core";
import { instant, keyText } from "./columns.js";

export type RunStatus = "running" | "completed" | "interrupted" | "failed" | "abandoned";

const counter = <Name extends string>(name: Name) => integer(name).notNull().default(0);

export const scrapeRun = pgTable(
  "scrape_run",
  {
    id: integer("id").primaryKey().generatedAlwaysAsIdentity(),
    source: keyText("source").notNull(),
    windowLabel: text("window_label").notNull(),
    windowStart: instant("window_start").notNull(),
    status: text("status").$type<RunStatus>().notNull(),
    limited: boolean("limited").notNull().default(false),
    startedAt: instant("started_at").notNull(),
    progressAt: instant("progress_at").notNull(),
    finishedAt: instant("finished_at"),
    seen: counter("seen"),
    fetched: counter("fetched"),
    landed: counter("landed"),
    duplicate: counter("duplicate"),
    skipped: counter("skipped"),
    unchanged: counter("unchanged"),
    errors: counter("errors"),
    typed: counter("typed"),
    new: counter("new"),
    reopened: counter("reopened"),
    closed: counter("closed"),
    credits: counter("credits"),
    creditsWasted: counter("credits_wasted"),
    creditsSaved: counter("credits_saved"),
    loadLagMs: counter("load_lag_ms"),
    error: text("error"),
  },
  (table) => [
    index("scrape_run_by_source").on(table.source, table.id),
    check("status_is_known", sql`status in ('running', 'completed', 'interrupted', 'failed', 'abandoned')`),
  ],
);
