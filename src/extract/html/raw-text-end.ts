const SLASH = 0x2f;
const BANG = 0x21;
const ENDS_NAME = /[\t\n\f />]/;
const SCRIPT_COMMENT_MARK = /-->|<\/?script[\t\n\f />]/gi;

/** Where the end tag of a script, style, title or the like begins, or the text's length if there is none. */
export function rawTextEnd(text: string, from: number, tagName: string): number {
  for (let at = text.indexOf("<", from); at !== -1; at = text.indexOf("<", at + 1)) {
    const next = text.charCodeAt(at + 1);
    if (next === SLASH) {
      if (hasName(text, at + 2, tagName)) return at;
    } else if (next === BANG && tagName === "script" && text.startsWith("--", at + 2)) {
      at = scriptCommentEnd(text, at + 2) - 1;
    }
  }
  return text.length;
}

/** Within `<!-- -->` a script may write a whole `<script></script>`, whose end tag does not end the outer one. */
function scriptCommentEnd(text: string, from: number): number {
  let inInnerScript = false;
  SCRIPT_COMMENT_MARK.lastIndex = from;
  for (let mark = SCRIPT_COMMENT_MARK.exec(text); mark; mark = SCRIPT_COMMENT_MARK.exec(text)) {
    const opens = mark[0][1] !== "/";
    if (mark[0] === "-->" || !(opens || inInnerScript)) return mark.index;
    inInnerScript = opens;
  }
  return text.length;
}

function hasName(text: string, at: number, lowerCaseName: string): boolean {
  for (let i = 0; i < lowerCaseName.length; i++) {
    if ((text.charCodeAt(at + i) | 0x20) !== lowerCaseName.charCodeAt(i)) return false;
  }
  return ENDS_NAME.test(text.charAt(at + lowerCaseName.length));
}
