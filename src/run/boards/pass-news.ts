import type { Source } from "../../config/config.js";
import { shellWord } from "../../core/shell-word.js";
import type { RunContext } from "../run-context.js";
import type { PassReport } from "./pass-record.js";

function listingName({ market, board }: PassReport): string {
  return `the listing${board ? ` of ${board}` : ""} in ${market}`;
}

/**
 * Opens an alert for each held pass, and clears that of each complete one. An incomplete pass says nothing new, unless
 * it found no posting in a run that was not cut short: that is how a redesigned listing of several pages looks.
 */
export async function alertOfHolds(
  { alerts }: RunContext,
  source: Source,
  passes: readonly PassReport[],
  wasCutShort: boolean,
): Promise<void> {
  const next = `scrapehouse run ${shellWord(source.name)} --accept-delisting`;
  const held = passes
    .filter(({ outcome }) => outcome === "held")
    .map((pass) => ({
      topic: listingName(pass),
      message: `Nothing was closed, as ${listingName(pass)} looks broken: ${pass.reason}.\n  If it is right, wait for three passes to agree, or: ${next}`,
    }));
  const blank = passes
    .filter(({ outcome, seen, failed }) => outcome === "incomplete" && seen === 0 && !failed && !wasCutShort)
    .map((pass) => ({
      topic: listingName(pass),
      message: `Nothing was found, as ${listingName(pass)} looks broken: ${pass.reason}`,
    }));
  await alerts.reconcile(
    source.name,
    "delisting",
    [...held, ...blank],
    passes.filter(({ outcome }) => outcome === "complete").map(listingName),
  );
}
