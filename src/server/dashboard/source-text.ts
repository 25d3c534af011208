import { html } from "hono/html";
import { type Content, type Markup, remark } from "./elements.js";
import { count } from "./wording.js";

const SHOWN_CHARACTERS = 100_000;
const LEAD_CHARACTERS = 2000;

/** A stored body as text. The first occurrence of `sought` is marked, and of a long body the part around it is shown. */
export function sourceText(text: string, sought?: string | null): Markup {
  const at = sought ? text.indexOf(sought) : -1;
  const after = at + (sought?.length ?? 0);
  const start = after > SHOWN_CHARACTERS ? Math.max(0, at - LEAD_CHARACTERS) : 0;
  const end = Math.min(text.length, start + SHOWN_CHARACTERS);
  const body: Content =
    at < 0 || after > end
      ? text.slice(start, end)
      : [text.slice(start, at), html`<mark>${sought}</mark>`, text.slice(after, end)];
  const isCut = end - start < text.length;
  return html`<pre class="source" tabindex="0">${body}</pre>${
    isCut && remark(`Characters ${count(start + 1)} to ${count(end)} of ${count(text.length)}.`)
  }`;
}
