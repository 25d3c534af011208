import { decodeHTMLStrict } from "entities";
import { parseExactJson } from "./exact-json.js";

/** Mending holds each character apart. */
const MOST_CHARS = 5_000_000;
const WRAPPER = /<!\[CDATA\[|\]\]>|<!--|-->/y;
const VALID_ESCAPE = /\\(?:["\\/bfnrt]|u[0-9a-fA-F]{4})/y;

/**
 * Reads what was meant for JSON: with raw control characters, bad escapes, comments, CDATA markers, trailing commas
 * or semicolons, several values in a row (given as an array), or HTML escaping throughout. Undefined if it is hopeless.
 */
export function repairJson(text: string): unknown {
  if (text.length > MOST_CHARS) return undefined;
  const values =
    parseExactJson(`[${mend(text)}]`) ??
    (text.includes("&") ? parseExactJson(`[${mend(decodeHTMLStrict(text))}]`) : undefined);
  return Array.isArray(values) && values.length <= 1 ? values[0] : values;
}

function mend(text: string): string {
  const out: string[] = [];
  let inString = false;
  let depth = 0;
  for (let at = 0; at < text.length; at++) {
    const char = text.charAt(at);
    if (inString) {
      if (char === "\\" && startsAt(VALID_ESCAPE, text, at)) out.push(char, text.charAt(++at));
      else if (char === "\\") out.push(text[at + 1] === "'" ? "" : "\\\\");
      else if (char < " ") out.push(`\\u${char.charCodeAt(0).toString(16).padStart(4, "0")}`);
      else {
        out.push(char);
        inString = char !== '"';
      }
    } else if (char === "/" && (text[at + 1] === "/" || text[at + 1] === "*")) {
      at = commentEnd(text, at);
    } else if (depth === 0 && startsAt(WRAPPER, text, at)) {
      at = WRAPPER.lastIndex - 1;
    } else if (depth === 0 && (char === ";" || char === ",")) {
      // Values at the top get their comma below.
    } else if (char > " " && char.trim() !== "") {
      if (char === "{" || char === "[") {
        if (depth++ === 0 && out.length > 0) out.push(",");
      } else if (char === "}" || char === "]") {
        depth--;
        if (out.at(-1) === ",") out.pop();
      }
      inString = char === '"';
      out.push(char);
    } else if (/\d/.test(out.at(-1) ?? "") && /\d/.test(text.charAt(at + 1))) {
      // `1 299` stays broken; closing it up would be a guess.
      out.push(" ");
    }
  }
  return out.join("");
}

function startsAt(pattern: RegExp, text: string, at: number): boolean {
  pattern.lastIndex = at;
  return pattern.test(text);
}

/** The index of a comment's last character. */
function commentEnd(text: string, start: number): number {
  if (text.startsWith("//<![CDATA[", start)) return start + 10;
  const closer = text[start + 1] === "/" ? "\n" : "*/";
  const end = text.indexOf(closer, start + 2);
  return end < 0 ? text.length : end + closer.length - 1;
}
