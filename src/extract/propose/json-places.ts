import { isJsonObject, type JsonObject, scalarText } from "../json/exact-json.js";

const DEEPEST = 8;
const MOST_ELEMENTS = 20;

/** A place in a JSON value, spelled as a rule's path. `indexes` counts the positions in it. */
interface JsonPlace {
  path: string;
  indexes: number;
  value: unknown;
  /** Set where the value is a string, a number or a boolean. */
  text: string | undefined;
}

/** Every value under `root`. What stands in an array is given without its index, and after the first also with it. */
export function* jsonPlaces(
  root: unknown,
  resolve: (object: JsonObject) => JsonObject = (object) => object,
  path = "",
  indexes = 0,
  depth = 0,
): Generator<JsonPlace> {
  if (path !== "") yield { path, indexes, value: root, text: scalarText(root) };
  if (depth >= DEEPEST) return;
  if (Array.isArray(root)) {
    for (const [index, each] of root.slice(0, MOST_ELEMENTS).entries()) {
      if (index === 0) yield* jsonPlaces(each, resolve, path, indexes, depth + 1);
      else yield* jsonPlaces(each, resolve, `${path}[${index}]`, indexes + 1, depth + 1);
    }
  } else if (isJsonObject(root)) {
    for (const [key, each] of Object.entries(resolve(root))) {
      if (key.includes('"')) continue;
      const step = /^[\w@$-]+$/.test(key) ? `${path && "."}${key}` : `["${key}"]`;
      yield* jsonPlaces(each, resolve, path + step, indexes, depth + 1);
    }
  }
}
