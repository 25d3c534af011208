import { parseAvailability } from "../../../parse/availability.js";
import type { Found } from "../../found.js";
import { around, type ShownText } from "./outline.js";
import type { ProductPage } from "./product-page.js";

const REACH = 80;
const LONGEST_NOTICE = 60;

export function findAvailability(product: ProductPage): Found | undefined {
  const isKnown = (found: Found | undefined) => found && parseAvailability(found.text).status === "ok";
  const marked = product.statements.map((each) => each.availability).find(isKnown);
  if (marked) return marked;
  const notice = stockNotice(product);
  if (notice) return { text: notice.text, notation: "display", rule: "auto:visible" };
  return isKnown(product.state.availability) ? product.state.availability : undefined;
}

/** The first word on stock under the heading. One in a choice of size or colour speaks of that choice alone. */
export function stockNotice({ outline, layout }: ProductPage): ShownText | undefined {
  const start = layout.title?.end ?? 0;
  return outline.texts.slice(start, start + REACH).find(({ text, place }) => {
    // A lone "No" or "0" is an answer only where a rule has asked the question.
    const isPhrase = text.length > 5 || /^[\p{sc=Han}\p{sc=Hangul}]{2}/u.test(text);
    if (!isPhrase || text.length > LONGEST_NOTICE || !/\p{L}/u.test(text) || !layout.isOwn(place)) return false;
    const isChoice = around(place, 4).some(({ element }) =>
      /swatch|badge|variant|^label /i.test(`${element.name} ${element.attribs.class}`),
    );
    return !isChoice && parseAvailability(text).status === "ok";
  });
}
