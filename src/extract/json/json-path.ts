import { isJsonObject, type JsonObject } from "./exact-json.js";

/** Keys and indexes. An array that is not indexed stands for each of its elements. */
export type JsonPath = readonly string[];

/** A value at the end of a path, and the objects that the path went through, innermost first. */
export interface JsonMatch {
  value: unknown;
  owners: readonly JsonObject[];
}

const STEP = /(?:^|\.)([^.[\]]+)|\.?\[(?:(\d+)|"([^"]*)"|'([^']*)'|\*?)\]/y;

/** Reads `a.b`, `a[0].b`, `a.0.b`, `a[*].b` and `a["b.c"]`. A lone `$` is the root. Throws on anything else. */
export function parseJsonPath(written: string): JsonPath {
  if (written.trim() === "") throw new Error("it is empty");
  const text = written.trim().replace(/^\$(?=$|[.[])/, "");
  const path: string[] = [];
  for (STEP.lastIndex = 0; STEP.lastIndex < text.length; ) {
    const rest = text.slice(STEP.lastIndex);
    const step = STEP.exec(text);
    if (!step) throw new Error(`cannot read "${rest}"`);
    const key = step[1] ?? step[2] ?? step[3] ?? step[4];
    if (key !== undefined && step[1] !== "*") path.push(key);
  }
  return path;
}

/** Every value at a path, in document order, without nulls. `resolve` may swap an object for the one it refers to. */
export function matchesAt(root: unknown, path: JsonPath, resolve?: (object: JsonObject) => JsonObject): JsonMatch[] {
  const matches: JsonMatch[] = [];
  const visit = (value: unknown, depth: number, owners: readonly JsonObject[]): void => {
    if (value === null || value === undefined) return;
    const key = path[depth];
    if (Array.isArray(value)) {
      if (key !== undefined && /^\d+$/.test(key)) visit(value[Number(key)], depth + 1, owners);
      else for (const each of value) visit(each, depth, owners);
    } else if (!isJsonObject(value)) {
      if (key === undefined) matches.push({ value, owners });
    } else {
      const object = resolve ? resolve(value) : value;
      if (key === undefined) matches.push({ value: object, owners });
      else if (Object.hasOwn(object, key)) visit(object[key], depth + 1, [object, ...owners]);
      // Sites write a list of one as that one.
      else if (key === "0") visit(object, depth + 1, owners);
    }
  };
  visit(root, 0, []);
  return matches;
}
