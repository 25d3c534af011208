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
  /** An attempt that was paid for or blocked, and is followed by another. It is kept, but is not an error of the run. */
  isRetried?: boolean;
}

export function isDeadLetter(input: object): input is DeadLetter {
  return "reason" in input;
}

export function describeLetter({ file, line, url, market, detail }: DeadLetter): string {
  const page = market ? `${url} (${market})` : url;
  return `${file === undefined ? page : `${file}, line ${line}`}: ${detail}`;
}
