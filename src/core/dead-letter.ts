import type { Job, Reply } from "./response.js";

/** An input that could not land, with whatever is known of it. */
export interface DeadLetter extends Partial<Job>, Partial<Reply> {
  source: string;
  /** A stable word to group by, such as `timeout`, `http_503` or `invalid_json`. */
  reason: string;
  /** A sentence for a person: the cause and, where there is one, the way out. */
  detail: string;
  /** For a record of a file: where it stood. Its text is the `body`. */
  file?: string;
  line?: number;
}

export function isDeadLetter(input: object): input is DeadLetter {
  return "reason" in input;
}
