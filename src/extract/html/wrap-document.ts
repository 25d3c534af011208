import { type Cheerio, type CheerioAPI, load } from "cheerio/slim";
import { type AnyNode, Document } from "domhandler";

let shared: CheerioAPI | undefined;

/**
 * What cheerio's `load` gives for a parsed document. `load` itself defines a class that refers to the tree, and V8
 * keeps classes until a full collection, so every page would be copied to the old heap. Here all pages share one.
 */
export function wrapDocument(document: Document): CheerioAPI {
  shared ??= loadRootless();
  const select = shared;
  const $ = (...[selector, context, root, options]: Parameters<CheerioAPI>) =>
    select(selector, context, root ?? document, options);
  return Object.assign($, select, { _root: document, prototype: select.prototype });
}

function loadRootless(): CheerioAPI {
  // `html()` escapes only what a browser would, and leaves "€" as it is.
  const select = load(new Document([]), { xml: { xmlMode: false, encodeEntities: "utf8" } });
  // A derived selection takes its root from the selection that it came from, not from `load`.
  select.prototype._make = function (this: Cheerio<AnyNode>, selector: AnyNode[] | string, context?: AnyNode) {
    const selection = select(selector, context, this._root ?? undefined);
    selection.prevObject = this;
    return selection;
  };
  return select;
}
