import { hash } from "node:crypto";
import { nextVersion } from "../config/extractor-name.js";
import type { Pin } from "../config/pins.js";
import { UsageError } from "../core/errors.js";
import type { Connection } from "../db/connection.js";
import { extractorRecord } from "../db/schema/observations.js";
import type { Extractor } from "../extract/extractor.js";

/** An extractor as text that the order of its keys and the layout of its code do not change. */
function rulesOf(extractor: Extractor): string {
  return JSON.stringify(extractor, (_, value: unknown) => {
    if (typeof value === "function") return String(value).replace(/\s+/g, " ");
    if (value === null || typeof value !== "object" || Array.isArray(value)) return value;
    return Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)));
  });
}

export function rulesHash(extractor: Extractor): string {
  return hash("sha256", rulesOf(extractor));
}

/** Refuses a name that has typed rows under other rules: `extractor_version` must say how a value was read. */
export async function checkExtractors(tx: Connection, pins: readonly Pin[]): Promise<void> {
  const known = await tx.orm.select().from(extractorRecord);
  for (const { name, extractor } of pins) {
    const record = known.find((each) => each.name === name);
    if (!record || record.rulesHash === rulesHash(extractor)) continue;
    const next = nextVersion(
      name,
      known.map((each) => each.name),
    );
    throw new UsageError(
      "extractor_changed",
      `The rules of "${name}" have changed since it was first used, so nothing is typed with it.`,
      {
        remedy: `Raise the version: rename it "${next}", also in its sources, then run \`scrapehouse replay --extractor ${next}\`. Landed pages are safe, and are typed then.`,
      },
    );
  }
}

/** Binds each name to its rules, in the transaction that first writes rows with it. */
export async function registerExtractors(tx: Connection, pins: readonly Pin[]): Promise<void> {
  const records = pins
    .map(({ name, extractor }) => ({ name, rules: rulesOf(extractor), rulesHash: rulesHash(extractor) }))
    .sort((a, b) => (a.name < b.name ? -1 : 1));
  if (records.length > 0) await tx.orm.insert(extractorRecord).values(records).onConflictDoNothing();
  await checkExtractors(tx, pins);
}
