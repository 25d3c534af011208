/** Why a string gave no value. */
export type ParseReason = "no_match" | "empty" | "ambiguous_number";

/** A bad value is a result, not an exception, and keeps its text. */
export type Parsed<T> =
  ({ status: "ok"; raw: string } & T) | { status: "missing" | "unparseable"; raw: string | null; reason: ParseReason };
