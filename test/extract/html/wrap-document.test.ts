import { load } from "cheerio";
import { expect, test } from "vitest";
import { parseHtml } from "../../../src/extract/html/parse-html.js";

const PAGE = "<h1>Kettle</h1><ul><li>1</li><li class=now>9</li></ul><p>left</p>";

test.each([
  ["the whole text", ($) => $.text()],
  ["the whole markup", ($) => $.html()],
  ["the root", ($) => $.root().find("li").length],
  ["a context", ($) => $("li", "ul").text() + $(".now", $("ul")).text()],
  ["a node", ($) => $($("li")[1]).closest("body > ul").next().text()],
  ["a selector added to a derived selection", ($) => $("li").first().parent().add("h1").text()],
  ["a step back", ($) => $("ul").find("li").filter("li:last").end().length],
  ["a sibling", ($) => $("h1").find("+ ul .now").text()],
  ["extract()", ($) => $.extract({ prices: ["li"] })],
  ["instanceof", ($) => $("li") instanceof $],
])("%s is as with cheerio's load, whatever was parsed since", (_name, read) => {
  const $ = parseHtml(PAGE);
  parseHtml("<h1>Another page</h1><ul><li>2");
  expect(read($)).toEqual(read(load(PAGE)));
});
