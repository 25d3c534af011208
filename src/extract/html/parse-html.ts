import { type CheerioAPI, load } from "cheerio";

/** The tree that a browser builds from this text. */
export function parseHtml(text: string): CheerioAPI {
  return load(text);
}
