/** Scraped text must not move the cursor or retitle the terminal. Line breaks and tabs stay. */
export function plainText(text: string): string {
  return text.replace(/[^\P{Cc}\n\t]/gu, "\ufffd");
}
