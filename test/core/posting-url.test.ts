import { expect, test } from "vitest";
import { postingUrl } from "../../src/core/posting-url.js";

test("tracking is dropped, and whatever may identify a posting stays", () => {
  const urls = ["/j?id=1", "/j?id=2", "/j?id=1&utm_source=x", "/#/jobs/3", "/#/jobs/4?gclid=1", "/j?gh_jid=5&gh_src=a"];
  expect(urls.map(postingUrl)).toEqual(["/j?id=1", "/j?id=2", "/j?id=1", "/#/jobs/3", "/#/jobs/4", "/j?gh_jid=5"]);
});
