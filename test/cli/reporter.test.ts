import { expect, test } from "vitest";
import { Reporter } from "../../src/cli/print/reporter.js";

function reported(isTTY: boolean) {
  const written: string[] = [];
  let nowMs = 0;
  const reporter = new Reporter({ isTTY, columns: 120, write: (text) => written.push(text) }, { nowMs: () => nowMs });
  for (let done = 0; done <= 500; done += 50) {
    nowMs = done * 20;
    reporter.hear({ type: "progress", task: "fetch", source: "shop", done, total: 2000, unit: "pages" });
  }
  reporter.hear({ type: "log", level: "warn", source: "shop", message: "slow" });
  return written;
}

test("a terminal gets a bar with rate and time left, which stays below the log", () => {
  expect(reported(true).at(-1)).toBe(
    "\x1b[1A\r\x1b[Jwarning: shop: slow\nshop: fetching █████░░░░░░░░░░░░░░░ 500 of 2,000 pages, 50/s, 30 s left\n",
  );
});

test("anything else gets a plain line every ten seconds", () => {
  expect(reported(false)).toEqual(["shop: fetching 500 of 2,000 pages, 50/s, 30 s left\n", "warning: shop: slow\n"]);
});
