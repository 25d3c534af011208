import { expect, test } from "vitest";
import { suggest } from "../../src/core/suggest.js";

test.each([
  ["prodcut-v4", ["posting-v1", "product-v4"], 'Did you mean "product-v4"?'],
  ["SHOP", ["SHIP", "shop"], 'Did you mean "shop"?'],
  ["zebra", ["price", "job"], 'Choose from "price", "job".'],
  ["shop", [], "None is defined."],
])("%s among %j: %s", (word, valid, sentence) => {
  expect(suggest(word, valid)).toBe(sentence);
});
