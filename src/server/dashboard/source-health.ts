import { html } from "hono/html";
import type { SourceStatus, StatusOptions } from "../../index.js";
import { ago, badge, type Content, facts, link, type Markup, type Tone } from "./elements.js";
import { withQuery } from "./paths.js";
import { count, NOTHING, plural, share } from "./wording.js";

/** A night, and two hours for a run that is slower than the last. */
export const FRESHNESS: StatusOptions = { maxAgeMs: 26 * 3_600_000 };

/** The worst that is true of a source, in a word or two. */
export function verdictOf(status: SourceStatus): { word: string; tone: Tone } {
  const { state, alerts, overdue, deadLetters, untyped, ok, missing, unparseable } = status;
  if (state === "failed" || state === "abandoned") return { word: state, tone: "bad" };
  if (alerts.length > 0) return { word: plural(alerts.length, "alert"), tone: "bad" };
  if (state === "running") return { word: state, tone: "calm" };
  if (ok === 0 && missing + unparseable > 0) return { word: "nothing read", tone: "bad" };
  if (state === "interrupted" || state === "never run") return { word: state, tone: "warn" };
  if (overdue) return { word: "overdue", tone: "warn" };
  if (deadLetters > 0) return { word: "dead letters", tone: "warn" };
  if (untyped > 0) return { word: "not all typed", tone: "warn" };
  return state === "completed" ? { word: "healthy", tone: "good" } : { word: state, tone: "calm" };
}

export function verdictBadge(status: SourceStatus): Markup {
  const { word, tone } = verdictOf(status);
  return badge(word, tone);
}

export function healthFigures(status: SourceStatus, look: "tiles" | "facts"): Markup {
  const { source, state, lastRun, latestWindow, ok, missing, unparseable, cost, deadLetters, untyped } = status;
  const rows = ok + missing + unparseable;
  const letters = withQuery("/dead-letters", { source });
  return facts(
    [
      ["Last run", lastRun ? ago(lastRun.finishedAt ?? lastRun.progressAt) : NOTHING, state],
      ["Newest window", latestWindow, untyped > 0 ? `${count(untyped)} to type` : plural(rows, "row")],
      ["Read ok", share(ok, rows), rows > 0 && `${count(rows - ok)} without a value`],
      ["Credits per ok row", cost?.creditsPerOkRow, cost && plural(cost.credits, "credit")],
      ["Dead letters", deadLetters > 0 ? link(letters, count(deadLetters)) : "0", "open"],
    ],
    look,
  );
}

/** Open alerts, and the last run's error unless an alert already says it. */
export function troubles({ alerts, lastRun }: SourceStatus): Content {
  const error = lastRun?.error;
  return [
    alerts.map(({ kind, message, openedAt }) => trouble(kind, message, openedAt)),
    error && !alerts.some(({ message }) => message.includes(error)) && trouble("last run", error),
  ];
}

/** A message's first line is the news. Its samples and advice fold away under it. */
function trouble(kind: string, message: string, since?: Date): Markup {
  const [news, ...more] = message.split("\n");
  const body =
    more.length > 0
      ? html`<details><summary>${news}</summary><pre>${more.map((line) => line.trim()).join("\n")}</pre></details>`
      : html`<p>${news}</p>`;
  return html`<div class="trouble"><b>${kind}</b>${body}${since && ago(since)}</div>`;
}
