import type { Source } from "../../config/config.js";
import { shellWord } from "../../core/shell-word.js";
import type { RunContext } from "../run-context.js";
import type { PassReport } from "./pass-record.js";

function listingName({ market, board }: PassReport): string {
  return `the listing${board ? ` of ${board}` : ""} in ${market}`;
}

/** Opens an alert for each held pass, and clears that of each complete one. An incomplete pass says nothing new. */
export async function alertOfHolds(
  { alerts }: RunContext,
  source: Source,
  passes: readonly PassReport[],
): Promise<void> {
  const next = `scrapehouse run ${shellWord(source.name)} --accept-delisting`;
  const held = passes
    .filter(({ outcome }) => outcome === "held")
    .map((pass) => ({
      topic: listingName(pass),
      message: `Nothing was closed, as ${listingName(pass)} looks broken: ${pass.reason}.\n  If it is right, wait for three passes to agree, or: ${next}`,
    }));
  await alerts.reconcile(
    source.name,
    "delisting",
    held,
    passes.filter(({ outcome }) => outcome === "complete").map(listingName),
  );
}
