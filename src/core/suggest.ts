import { closest, distance } from "fastest-levenshtein";

const LISTED_AT_MOST = 8;

/** A sentence that points from a wrong word to the nearest valid one, or lists the valid ones if none is near. */
export function suggest(word: string, valid: readonly string[]): string {
  if (valid.length === 0) return "None is defined.";
  const nearest = valid.find((each) => each.toLowerCase() === word.toLowerCase()) ?? closest(word, valid);
  const isNear = distance(word.toLowerCase(), nearest.toLowerCase()) <= Math.max(2, word.length / 2);
  if (isNear || valid.length > LISTED_AT_MOST) return `Did you mean "${nearest}"?`;
  return `Choose from ${valid.map((each) => `"${each}"`).join(", ")}.`;
}
