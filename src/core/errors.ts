export interface ErrorDetails {
  /** The way out, as a sentence or a command to type. */
  remedy?: string | undefined;
  cause?: unknown;
}

/** A failure that we can explain. The command prints its message without a stack trace, and exits 1. */
export class ScrapehouseError extends Error {
  override readonly name: string = "ScrapehouseError";
  /** Stable, for programs to branch on. */
  readonly code: string;
  readonly remedy: string | undefined;

  constructor(code: string, problem: string, { remedy, cause }: ErrorDetails = {}) {
    super(remedy ? `${problem} ${remedy}` : problem, cause === undefined ? undefined : { cause });
    this.code = code;
    this.remedy = remedy;
  }
}

/** Wrong usage or configuration, which no rerun will mend. The command exits 2. */
export class UsageError extends ScrapehouseError {
  override readonly name: string = "UsageError";
}

/** The words of anything thrown. Node reports a refused dual-stack connection as an AggregateError with none. */
export function messageOf(thrown: unknown): string {
  if (thrown instanceof AggregateError && !thrown.message) return messageOf(thrown.errors[0]);
  return thrown instanceof Error ? thrown.message : String(thrown);
}

/** The errno name, SQLSTATE or code of our own that something thrown carries. */
export function codeOf(thrown: unknown): string | undefined {
  const code = (thrown as { code?: unknown } | null | undefined)?.code;
  return typeof code === "string" ? code : undefined;
}
