import type { Element } from "domhandler";
import { collapseSpace, isBlock, isElement, isForScreenReaders, isHidden, visibleText } from "./visible-text.js";

/** `surely`: the markup draws the line. `by_name`: only a class says so, and shops also use it for a lone price. */
export type Struck = "surely" | "by_name" | undefined;

interface PriceText {
  /** What is to be paid. Has no digit if all of them were struck out. */
  text: string;
  listText: string | undefined;
}

const STRUCK_CLASS =
  /^(?:.*[-_:])?(?:strike(?:d|out|-?through)?|line-?through|crossed(?:-out)?|struck)(?:[-_]?price)?$/;
const PAST_CLASS = /(?:^|[-_])(?:(?:old|was|former|previous)[-_]*price|price[-_]*(?:old|was))$/;
/** A price with at most a short label, and not a saving, a fee or an instalment. */
const BARE_PRICE =
  /^(?:(?:sale|special|our|current|now)\b\s*)?(?:price\b)?[:\s]*(?:\p{L}{0,3}[\p{Sc}.\s]*)\d[\d.,'’\s-]*(?!off)[\p{Sc}\p{L}.*]{0,3}$/iu;
const FORMER = "old|was|before|former|previous|original|regular|list|retail|compare(?:[-_]?at)?|rrp|msrp|uvp";
const FORMER_CLASS = new RegExp(
  `(?:^|[-_])(?:(?:${FORMER})[-_]*price$|price(?:-item)?[-_]*(?:${FORMER})$|(?:was|old|rrp|msrp|uvp|compare-at)$)`,
);
const STATE_CLASS = /(?:^|[-_])(?:has|with|no|not|show|hide|without)[-_]/;
const CENTS_CLASS = /cent(?!er|re)|fraction|decimal|penn(?:y|ies)|pence|minor|sup/i;
const CENTS = /^([.,]?)\s?(\d{2})(\s?[^\d%]{0,4})$/;
/** A whole amount at the end of a text, then perhaps its decimal mark or currency sign. */
const WHOLE_AT_END = /(?<![\d.,])(\d{1,3}(?:[.,'’\s]\d{3}|,\d{2}(?=,))+|\d+)\s*([.,]?)\s*(\p{Sc}?)\s*$/u;
const NO_CENTS = /[₩₫円원]|[¥￥]\s?\d+,\d{3}$/;
const FOOTNOTE = /^(?:[*†‡§]+|[[(]?\d{1,2}(?:,\s?\d{1,2})*[\])]?\**)$/;
const DIGIT = /\p{Nd}/u;

export function struck({ name, attribs }: Element): Struck {
  if (name === "del" || name === "s" || name === "strike" || attribs["data-a-strike"] === "true") return "surely";
  if (attribs.style !== undefined && /line-through/i.test(attribs.style)) return "surely";
  const classes = (attribs.class ?? "")
    .toLowerCase()
    .split(/\s+/)
    .filter((each) => !STATE_CLASS.test(each));
  if (classes.some((each) => STRUCK_CLASS.test(each) || PAST_CLASS.test(each))) return "surely";
  return classes.some((each) => FORMER_CLASS.test(each)) ? "by_name" : undefined;
}

/** The text of a price element, with struck-out parts set aside, cents joined and footnote marks dropped. */
export function priceText(element: Element): PriceText {
  let result: PriceText = { text: "", listText: undefined };
  for (const withScreenReaders of [false, true]) {
    for (const trustNames of [true, false]) {
      const walk: Walk = { text: "", lists: [], usedName: false, trustNames, withScreenReaders };
      append(element, walk);
      result = { text: collapseSpace(walk.text), listText: walk.lists.find((each) => DIGIT.test(each)) };
      // A class name alone sets a price aside only for what is plainly another one.
      if (DIGIT.test(result.text) && (!walk.usedName || isBarePrice(result.text))) return result;
    }
    // A screen reader's copy of a struck-out price is not marked as one.
    if (result.listText !== undefined) break;
  }
  return result;
}

export function isBarePrice(text: string): boolean {
  return text.length < 60 && BARE_PRICE.test(text);
}

interface Walk {
  text: string;
  lists: string[];
  trustNames: boolean;
  usedName: boolean;
  withScreenReaders: boolean;
}

function append(parent: Element, walk: Walk): void {
  let afterElement = false;
  for (const node of parent.children) {
    if (node.type === "text") {
      if (afterElement) keepDigitsApart(walk, node.data);
      walk.text += node.data;
      afterElement = false;
    } else if (isElement(node) && !isHidden(node) && (walk.withScreenReaders || !isForScreenReaders(node))) {
      appendElement(node, walk);
      afterElement = true;
    }
  }
}

function appendElement(element: Element, walk: Walk): void {
  const how = struck(element);
  if (how === "surely" || (how === "by_name" && walk.trustNames)) {
    const inner = priceText(element);
    walk.usedName ||= how === "by_name" && DIGIT.test(inner.text);
    walk.lists.push(inner.listText ?? inner.text);
    walk.text += " ";
    return;
  }
  if (DIGIT.test(walk.text.slice(-40))) {
    const text = visibleText(element);
    if (joinCents(element, text, walk)) return;
    if (element.name === "sup" && FOOTNOTE.test(text)) return;
    keepDigitsApart(walk, text);
  }
  if (isBlock(element)) walk.text += " ";
  append(element, walk);
  if (isBlock(element)) walk.text += " ";
}

/** Digits in two elements are not one run of digits: `24` and `95` must never become 2495. */
function keepDigitsApart(walk: Walk, next: string): void {
  if (DIGIT.test(walk.text.slice(-1)) && DIGIT.test(next.charAt(0))) walk.text += " ";
}

function joinCents(element: Element, text: string, walk: Walk): boolean {
  const cents = CENTS.exec(text);
  if (!cents) return false;
  const before = walk.text.trimEnd();
  const whole = WHOLE_AT_END.exec(collapseSpace(before.slice(-200)));
  if (!whole || NO_CENTS.test(before.slice(-20))) return false;
  const [, amount = "", markBefore, sign] = whole;
  const [, markAfter, digits, tail] = cents;
  const isSetApart = /^(?:sup|sub|small)$/.test(element.name) || CENTS_CLASS.test(element.attribs.class ?? "");
  if (!isSetApart && !markBefore && !markAfter) return false;
  // `24 <small>12 pcs</small>` is a pack size.
  if (!markBefore && !markAfter && element.name !== "sup" && /\p{L}/u.test(tail ?? "")) return false;
  const mark = markBefore || markAfter || (amount.includes(".") ? "," : ".");
  const collapsed = collapseSpace(before);
  walk.text = `${collapsed.slice(0, -whole[0].length)}${amount}${mark}${digits}${sign}${tail}`;
  return true;
}
