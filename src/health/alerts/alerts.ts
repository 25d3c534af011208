import { and, eq, inArray, isNull, notInArray, sql } from "drizzle-orm";
import { type Listener, warn } from "../../core/events.js";
import { storableText } from "../../core/storable-text.js";
import type { Connection, Session } from "../../db/connection.js";
import { outbox, scrapeAlert } from "../../db/schema/health.js";
import { deliverOutbox, type Webhook } from "./deliver-outbox.js";

export interface Alert {
  /** A topic that is already open is not announced again. It also completes the sentence "Cleared: …". */
  topic: string;
  message: string;
}

/** Tells people once when something goes wrong, and once when it is over. */
export class Alerts {
  readonly #db: Session;
  readonly #listener: Listener;
  readonly #webhook: Webhook | undefined;

  constructor(db: Session, listener: Listener, webhook: Webhook | undefined) {
    this.#db = db;
    this.#listener = listener;
    this.#webhook = webhook;
  }

  /** Makes `current` the open alerts of this source and kind, and gives the topics that this clears: any, or only the `clearable`. */
  async reconcile(source: string, kind: string, current: readonly Alert[], clearable?: string[]): Promise<string[]> {
    const { opened, cleared } = await this.#db.transaction(async (tx) => {
      const opened = await this.#open(tx, source, kind, current);
      const isOpen = and(eq(scrapeAlert.source, source), eq(scrapeAlert.kind, kind), isNull(scrapeAlert.clearedAt));
      const ended = await tx.orm
        .update(scrapeAlert)
        .set({ clearedAt: sql`now()` })
        .where(
          and(
            isOpen,
            clearable && inArray(scrapeAlert.topic, clearable),
            notInArray(
              scrapeAlert.topic,
              current.map(({ topic }) => topic),
            ),
          ),
        )
        .returning({ topic: scrapeAlert.topic });
      const cleared = ended.map(({ topic }) => topic).sort();
      if (cleared.length > 0) await this.#post(tx, source, clearedText(cleared));
      return { opened, cleared };
    });
    for (const message of opened) warn(this.#listener, message, source);
    if (cleared.length > 0) this.#listener({ type: "log", level: "info", source, message: clearedText(cleared) });
    return cleared;
  }

  /** Sends what waits for the webhook. It never throws: what could not be sent waits for the next call. */
  async deliver(): Promise<void> {
    const problem = this.#webhook && (await deliverOutbox(this.#db, this.#webhook));
    if (problem) warn(this.#listener, `An alert was not delivered, and waits for the next run: ${problem}`);
  }

  async #open(tx: Connection, source: string, kind: string, alerts: readonly Alert[]): Promise<string[]> {
    if (alerts.length === 0) return [];
    const rows = alerts.map(({ topic, message }) => ({ source, kind, topic, message: storableText(message) }));
    const fresh = await tx.orm
      .insert(scrapeAlert)
      .values(rows)
      .onConflictDoNothing()
      .returning({ message: scrapeAlert.message });
    const messages = fresh.map(({ message }) => message);
    // One redesign breaks several fields, and is one piece of news.
    if (messages.length > 0) await this.#post(tx, source, messages.join("\n"));
    return messages;
  }

  async #post(tx: Connection, source: string, text: string): Promise<void> {
    if (this.#webhook) await tx.orm.insert(outbox).values({ text: `scrapehouse, ${source}: ${text}` });
  }
}

const clearedText = (topics: string[]): string => `Cleared: ${topics.join("; ")}.`;
