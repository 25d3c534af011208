type ParsedBoolean =
  | { status: "ok"; value: boolean; raw: string }
  | { status: "missing" | "unparseable"; reason: "empty" | "not_a_boolean"; raw: string };

const YES =
  /^(?:true|t|1|yes|y|on|checked|ja|oui|sí|si|sì|sim|tak|ano|igen|kyllä|evet|da|да|так|ναι|はい|あり|有|是|예|네|✓|✔|✅)$/;
const NO =
  /^(?:false|f|0|no|n|off|nein|nee|nej|nei|non|não|nie|ne|nem|ei|hayır|nu|нет|ні|όχι|いいえ|なし|無|无|否|아니요|아니오|✗|✘|❌)$/;

/** A plain yes or no, in the main languages. Any other text is refused: being there does not make it true. */
export function parseBoolean(raw: string): ParsedBoolean {
  const word = raw
    .normalize("NFC")
    .trim()
    .toLowerCase()
    .replace(/^https?:\/\/schema\.org\/|(?:[.!]|\uFE0F)$/g, "");
  if (word === "") return { status: "missing", reason: "empty", raw };
  if (YES.test(word) || NO.test(word)) return { status: "ok", value: YES.test(word), raw };
  return { status: "unparseable", reason: "not_a_boolean", raw };
}
