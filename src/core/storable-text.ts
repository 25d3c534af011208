/** PostgreSQL's `text` and `jsonb` refuse NUL and half a surrogate pair. The first is dropped, the second becomes U+FFFD. */
export function storableText(text: string): string {
  return (text.includes("\0") ? text.replaceAll("\0", "") : text).toWellFormed();
}

/** Most rows have one or two, and `JSON.stringify` is slow to start. */
export function isEmptyObject(value: unknown): boolean {
  if (value?.constructor !== Object) return false;
  for (const _ in value) return false;
  return true;
}

const REFUSED_ESCAPE = /\\u(?:0000|d[89a-f])/;

/** `JSON.stringify` that `jsonb` always accepts. */
export function storableJson(value: unknown): string {
  if (isEmptyObject(value)) return "{}";
  const json = JSON.stringify(value);
  return REFUSED_ESCAPE.test(json) ? JSON.stringify(withStorableText(JSON.parse(json))) : json;
}

function withStorableText(value: unknown): unknown {
  if (typeof value === "string") return storableText(value);
  if (Array.isArray(value)) return value.map(withStorableText);
  if (value === null || typeof value !== "object") return value;
  return Object.fromEntries(Object.entries(value).map(([key, each]) => [storableText(key), withStorableText(each)]));
}
