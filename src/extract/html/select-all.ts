import type { CheerioAPI } from "cheerio";
import { compile } from "css-select";
import type { AnyNode, Element, ParentNode } from "domhandler";

/** Pseudo-classes and a leading combinator have meanings that cheerio adds to CSS. */
const NEEDS_CHEERIO = /[:<]|(?:^|,)\s*[>+~]/;
const MOST_REMEMBERED = 1000;

type Test = (element: Element) => boolean;
const tests = new Map<string, Test>();

/** What `$.root().find(selector)` gives. A plain selector is compiled once, and takes a quicker walk than cheerio's. */
export function selectAll($: CheerioAPI, selector: string): Element[] {
  if (NEEDS_CHEERIO.test(selector)) return $.root().find(selector).toArray();
  const test = tests.get(selector) ?? compile<AnyNode, Element>(selector);
  if (tests.size < MOST_REMEMBERED) tests.set(selector, test);
  const found: Element[] = [];
  collect($.root()[0] as ParentNode, test, found);
  return found;
}

function collect({ children }: ParentNode, test: Test, found: Element[]): void {
  for (let index = 0; index < children.length; index++) {
    const child = children[index] as Element;
    if (child.attribs === undefined) continue;
    if (test(child)) found.push(child);
    collect(child, test, found);
  }
}
