import { ScrapehouseError } from "../../core/errors.js";

/** cheerio's `text()` and `html()` recurse, and must fit on the stack with room for their callers. */
export const MAX_DEPTH = 1_200;
const MAX_NODES = 1_000_000;
export const MAX_ATTRIBUTES_PER_TAG = 5_000;

/** A step is about one look at an open element; making a token, attribute or character reference costs more. */
const MAX_STEPS = 100_000_000;
export const STEPS_PER_ITEM = 25;

const REMEDY = "Check that the URL leads to an ordinary page, or fetch its content in smaller parts.";

/** Bounds the time and memory of one parse. It counts work and reads no clock, so every machine refuses alike. */
export class ParseBudget {
  private steps = 0;
  private nodes = 0;

  spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS) throw tooLarge("its markup is too long or too tangled");
  }

  addNode(): void {
    if (++this.nodes > MAX_NODES) throw tooLarge(`it has more than ${MAX_NODES} elements, texts and comments`);
  }
}

export function tooLarge(cause: string): ScrapehouseError {
  return new ScrapehouseError("too_large", `The page cannot be parsed: ${cause}.`, { remedy: REMEDY });
}

/** Tidying a text takes memory for each of its words: a gigabyte for twenty million characters. */
const MOST_TEXT_CHARS = 2_000_000;

export function checkTextLength(chars: number): void {
  if (chars > MOST_TEXT_CHARS) throw tooLarge(`it has a text of more than ${MOST_TEXT_CHARS} characters`);
}

const MOST_JSON_VALUES = 2_000_000;

/** Counts commas and openings, also within strings, which errs on the side of refusing. */
export function checkJsonSize(text: string): void {
  if (text.length <= MOST_JSON_VALUES) return;
  const marks = /[,[{]/g;
  for (let values = 0; marks.test(text); values++)
    if (values >= MOST_JSON_VALUES) throw tooLarge(`its JSON has more than ${MOST_JSON_VALUES} values`);
}

export function tooDeep(): ScrapehouseError {
  const problem = `The page cannot be parsed: its elements nest more than ${MAX_DEPTH} deep.`;
  return new ScrapehouseError("too_deep", problem, { remedy: REMEDY });
}
