import { expect, test } from "vitest";
import { Reporter } from "../../src/cli/print/reporter.js";
import { testProject } from "../support/command.js";
import { createDatabase } from "../support/database.js";
import { shopConfig } from "../support/shop.js";

function entriesOf(stderr: string) {
  const entries = stderr
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));
  for (const entry of entries) {
    expect(Object.keys(entry).slice(0, 4)).toEqual(["time", "level", "source", "message"]);
    expect(new Date(entry.time).toISOString()).toBe(entry.time);
  }
  return entries;
}

test("progress and messages are JSON lines, even on a terminal", () => {
  let [written, nowMs] = ["", 0];
  const terminal = { isTTY: true, write: (text: string) => (written += text) };
  const reporter = new Reporter(terminal, { format: "json", nowMs: () => nowMs });
  for (const done of [0, 50]) {
    reporter.hear({ type: "progress", task: "fetch", source: "shop", done, total: 100, unit: "pages" });
    nowMs += 10_000;
  }
  reporter.hear({ type: "log", level: "warn", message: "two\nlines" });
  reporter.clear();
  expect(entriesOf(written)).toMatchObject([
    { level: "info", source: "shop", message: expect.stringContaining("50 of 100"), done: 50, total: 100 },
    { level: "warn", source: null, message: "two\nlines" },
  ]);
});

test("a failed source, and what the configuration prints, are JSON lines", async () => {
  const config = `console.error("my own\\nnote"); export default ${JSON.stringify(shopConfig({ urls: "./absent.csv" }))}`;
  const project = testProject({ "scrapehouse.config.mjs": config }, { DATABASE_URL: await createDatabase() });
  const entries = entriesOf((await project.run("run", "--log-format", "json")).stderr);
  expect(entries[0]).toMatchObject({ level: "warn", message: "my own\nnote" });
  expect(entries.at(-1)).toMatchObject({
    level: "error",
    source: "shop",
    message: expect.stringContaining("absent.csv"),
  });
});

test("mistakes in usage follow the variable, and an unknown format is one", async () => {
  const project = testProject({ "scrapehouse.config.json": {} }, { SCRAPEHOUSE_LOG_FORMAT: "json" });
  const [option, database, format] = await Promise.all([
    project.run("status", "--nope"),
    project.run("status"),
    project.run("status", "--log-format=xml"),
  ]);
  expect([option.code, database.code, format.code]).toEqual([2, 2, 2]);
  expect(entriesOf(option.stderr)[0]).toMatchObject({ level: "error", message: "unknown option '--nope'" });
  expect(entriesOf(database.stderr)).toMatchObject([{ level: "error", code: "no_database" }]);
  expect(format.stderr).toBe("error: --log-format must be text or json.\n");
});
