/** The http or https URL that a text names, or undefined. */
export function readWebUrl(text: string, base?: URL | string): URL | undefined {
  try {
    const url = new URL(text, base);
    return url.protocol === "http:" || url.protocol === "https:" ? url : undefined;
  } catch {
    return undefined;
  }
}

/** Stricter, for a URL that is stored as written: the parser would supply missing slashes, and drop tabs and line breaks. */
export function isWholeWebUrl(text: string): boolean {
  return /^https?:\/\/\P{Cc}+$/iu.test(text) && URL.canParse(text);
}
