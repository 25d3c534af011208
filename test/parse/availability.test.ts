import { expect, test } from "vitest";
import { parseAvailability } from "../../src/parse/availability.js";

test.each([
  [
    "InStock",
    [
      "https://schema.org/InStock",
      "in_stock",
      "In stock (22 available)",
      "10 in stock",
      "Sofort lieferbar",
      "Disponível no site",
      "在庫あり",
      "В наличии",
    ],
  ],
  [
    "OutOfStock",
    [
      "Not in stock",
      "No longer available",
      "0 in stock",
      "In stock: no",
      "Nicht auf Lager",
      "Plus disponible",
      "Épuisé",
      "Niet op voorraad",
      "Нет в наличии",
      "품절",
      "没有货",
    ],
  ],
  ["PreOrder", ["Available for pre-order", "Jetzt vorbestellen"]],
  ["LimitedAvailability", ["Only 3 left in stock", "Almost sold out"]],
  [
    undefined,
    ["Blue", "Notify me when available", "Available soon", "Not sold out", "In stock online, out of stock in store"],
  ],
])("phrases for %s", (word, phrases) => {
  expect(phrases.map((each) => [each, parseAvailability(each).value])).toEqual(phrases.map((each) => [each, word]));
});
