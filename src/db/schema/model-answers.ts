import { integer, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import type { ModelAnswer } from "../../core/model-answer.js";
import { instant, keyText } from "./columns.js";

/** An input of typing, like raw: written once, and never changed. */
export const modelAnswer = pgTable(
  "_model_answer",
  {
    source: keyText("source").notNull(),
    textHash: keyText("text_hash").notNull(),
    quotes: jsonb("quotes").$type<ModelAnswer>().notNull(),
    model: text("model").notNull(),
    answeredAt: instant("answered_at").notNull().defaultNow(),
  },
  (table) => [primaryKey({ name: "_one_answer_per_text", columns: [table.source, table.textHash] })],
);

/** A call is counted here before it is made, so a budget holds across processes and crashes. */
export const modelBudget = pgTable(
  "_model_budget",
  {
    source: keyText("source").notNull(),
    windowLabel: text("window_label").notNull(),
    calls: integer("calls").notNull(),
  },
  (table) => [primaryKey({ name: "_one_budget_per_window", columns: [table.source, table.windowLabel] })],
);
