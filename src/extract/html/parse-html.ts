import type { CheerioAPI } from "cheerio/slim";
import { type Document, isTag, type ParentNode } from "domhandler";
import { HtmlScanner } from "./html-scanner.js";
import { MAX_DEPTH, ParseBudget, tooDeep } from "./parse-budget.js";
import { TreeBuilder } from "./tree-builder.js";
import { wrapDocument } from "./wrap-document.js";

/**
 * The tree that a browser builds from this text, so that selectors copied from its DevTools match. As there,
 * `noscript` holds plain text and `template` has no children. Throws `too_deep` or `too_large` for a page that
 * would exhaust the stack, memory or time.
 */
export function parseDocument(text: string): Document {
  const budget = new ParseBudget();
  const builder = new TreeBuilder(budget);
  new HtmlScanner(text, builder, budget).scan();
  if (builder.depthBound > MAX_DEPTH) checkDepth(builder.document);
  return builder.document;
}

/** The same tree behind cheerio's interface. */
export function parseHtml(text: string): CheerioAPI {
  return wrapDocument(parseDocument(text));
}

function checkDepth(document: Document): void {
  let level: ParentNode[] = [document];
  for (let depth = 0; level.length > 0; depth++) {
    if (depth > MAX_DEPTH) throw tooDeep();
    const below: ParentNode[] = [];
    for (const parent of level) {
      for (const child of parent.children) if (isTag(child)) below.push(child);
    }
    level = below;
  }
}
