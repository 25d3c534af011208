import type { Element } from "domhandler";
import { isElement, lineage } from "../element/visible-text.js";
import { type Candidate, COST, classesOf, escapeName, hooksOf, type Subject } from "./hooks.js";

const ANCHOR_LEVELS = 6;
const LONGEST_PATH = 4;

/** Selectors for an element: its own hooks, those under a hook further up, and last its position. */
export function elementRules(element: Element, subject: Subject, item?: Element): Candidate[] {
  if (element === item) return [{ rule: ":scope", cost: COST.tag }];
  if (element.name === "html" || element.name === "body") return [];
  const own = hooksOf(element, subject);
  const rules = [...own];
  const [first, second] = own.filter(({ rule }) => rule.startsWith("."));
  if (first && second) rules.push({ rule: first.rule + second.rule, cost: second.cost + 0.5 });

  const line = lineage(element);
  const top = item ? line.indexOf(item) : line.findIndex(({ name }) => name === "body" || name === "html");
  const above = line.slice(1, Math.min(top < 0 ? line.length : top, ANCHOR_LEVELS + 1));
  for (const [level, anchor] of above.entries()) {
    const path = line.slice(0, level + 1).reverse();
    const hooks = hooksOf(anchor, subject).filter(({ rule, cost }) => cost < COST.tag || /^(main|article)$/.test(rule));
    for (const hook of hooks.slice(0, 2)) {
      for (const { rule, cost } of own.slice(0, 3)) {
        const steps = cost >= COST.tag ? 0.3 * level : 0.1 * level;
        rules.push({ rule: `${hook.rule} ${rule}`, cost: Math.max(cost, hook.cost) + 0.6 + steps });
      }
      if (path.length > LONGEST_PATH) continue;
      const tags = path.map(({ name }) => escapeName(name));
      rules.push({ rule: [hook.rule, ...tags].join(" > "), cost: COST.tag + 0.5 + 0.3 * level });
      rules.push({ rule: [hook.rule, ...path.map(positionOf)].join(" > "), cost: COST.position + 0.3 * level });
    }
  }
  rules.push(...besideRules(element, subject));
  const whole = line.slice(0, Math.max(top, 0)).reverse().map(positionOf);
  if (top > 0) rules.push({ rule: [item ? ":scope" : "body", ...whole].join(" > "), cost: COST.position + 2 });
  return rules;
}

/** A value often follows the heading, or a label such as `<dt>Salary</dt>`. */
function besideRules(element: Element, subject: Subject): Candidate[] {
  const siblings = element.parent?.children.filter(isElement) ?? [];
  const before = siblings[siblings.indexOf(element) - 1];
  if (!before) return [];
  const tag = escapeName(element.name);
  const rules = hooksOf(before, subject)
    .filter(({ cost }) => cost < COST.tag)
    .slice(0, 1)
    .map(({ rule }) => ({ rule: `${rule} + ${tag}`, cost: COST.position - 1 }));
  const [text, ...rest] = before.children;
  const label = text?.type === "text" && rest.length === 0 ? text.data.trim() : "";
  const isLabel = /^(?:dt|th)$/.test(before.name) || label.endsWith(":") || subject.words.test(label);
  if (isLabel && /^[\p{L} ]{2,24}:?$/u.test(label) && !subject.particulars.includes(label.toLowerCase()))
    rules.push({ rule: `${escapeName(before.name)}:contains("${label}") + ${tag}`, cost: COST.data });
  return rules;
}

function positionOf(element: Element): string {
  const alike = element.parent?.children.filter((each) => isElement(each) && each.name === element.name) ?? [];
  const tag = escapeName(element.name);
  return alike.length > 1 ? `${tag}:nth-of-type(${alike.indexOf(element) + 1})` : tag;
}

/**
 * A new build often renames classes and ids and leaves the tree alone. Where `now` stands in the same line of tags
 * as `was` did, this respells the selector that matched `was`.
 */
export function renamedSelector(selector: string, was: Element, now: Element): string | undefined {
  const names = new Map<string, string>();
  const line = lineage(now);
  for (const [level, old] of lineage(was).entries()) {
    const twin = line[level];
    if (twin?.name !== old.name) break;
    const [before, after] = [classesOf(old), classesOf(twin)];
    if (before.length !== after.length) break;
    for (const [index, name] of before.entries()) names.set(`.${name}`, `.${escapeName(after[index] as string)}`);
    if (old.attribs.id && twin.attribs.id) names.set(`#${old.attribs.id}`, `#${escapeName(twin.attribs.id)}`);
  }
  const respelled = selector.split(",").flatMap((part) => {
    let isWhole = true;
    const text = part.replace(/\[[^\]]*\]|[.#](?:[\w-]|\\.)+/g, (token) => {
      const name = token.startsWith("[") ? token : names.get(token.replace(/\\/g, ""));
      isWhole &&= name !== undefined;
      return name ?? token;
    });
    return isWhole ? text.trim() : [];
  });
  return respelled.find((each) => each !== selector && !/[()]/.test(each.replace(/\([^()]*\)/g, "")));
}
