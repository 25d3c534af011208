import type { Found } from "../../found.js";
import { addressOf } from "../../json-ld/main-entities.js";
import { stated } from "./marked-up.js";
import { wordsOf } from "./outline.js";
import { NAMES, TEXTS } from "./page-words.js";
import type { ProductPage } from "./product-page.js";

const CODE = /^(?=\D*\d)[\p{L}\d][\p{L}\d._/-]{2,39}$/u;
const ID_FIELD = /sku|asin|(?:product|prod|item|article|goods)s?[-_]?(?:id|code|no|number)|^p?id$|^product$/i;
const PLACEHOLDER = /^(?:n\/?a|null|none|undefined|0|-+)$/i;

/** The shop's own code for the product: a stated SKU, a labelled one, and only then another stated id. */
export function findSku(product: ProductPage): Found | undefined {
  const first = (all: (Found | undefined)[]) => all.find((each) => each && !PLACEHOLDER.test(each.text));
  const { statements } = product;
  return (
    first(statements.map((each) => each.sku)) ??
    stated(labelledCode(product), "auto:visible") ??
    first([product.state.sku, ...statements.map((each) => each.otherId)]) ??
    stated(orderedCode(product), "auto:form")
  );
}

function labelledCode({ outline: { texts }, layout }: ProductPage): string | undefined {
  for (const { text, place, index } of texts) {
    if (text.length > 60) continue;
    const plain = withoutMarks(text);
    const label = TEXTS.sku.exec(plain.toLowerCase())?.[0];
    if (label === undefined) {
      if (CODE.test(plain) && NAMES.sku.test(wordsOf(place)) && layout.isOwn(place)) return plain;
      continue;
    }
    const following = texts.slice(index + 1, index + 3).map((each) => withoutMarks(each.text).replace(/^[:#\s]+/, ""));
    const code = plain.slice(label.length) || following.find(Boolean);
    if (code && CODE.test(code) && layout.isOwn(place)) return code;
  }
  return undefined;
}

/** The id that the order form sends, if the page's address has it too. */
function orderedCode({ outline, page }: ProductPage): string | undefined {
  const address = addressOf(page.finalUrl, undefined);
  const parts = new Set(`${address?.pathname}${address?.search}`.split(/[^A-Za-z0-9]+/));
  return outline.inputs.find(({ attribs: { name, id, value = "" } }) => {
    return ID_FIELD.test(name ?? id ?? "") && CODE.test(value) && parts.has(value);
  })?.attribs.value;
}

function withoutMarks(text: string): string {
  return text.replace(/[\u200e\u200f]/g, "").trim();
}
