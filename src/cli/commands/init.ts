import { dirname, join } from "node:path";
import { collect, type Outcome, type Program } from "../command.js";
import { ownCommand, spellArguments } from "../demo/own-command.js";
import { createProject } from "../init/create-project.js";
import type { Invocation } from "../invocation.js";

interface InitFlags {
  url?: string[];
  market?: string[];
}

const FIRST_QUERY = "select title, market, price_amount, currency, availability from price_current";

export function addInitCommand(program: Program): void {
  program
    .define("init", "write a starter project; overwrites nothing, and requests nothing", [
      "init",
      "init my-prices --url https://shop.example/p/42 --market de",
    ])
    .argument("[folder]", "made if need be", ".")
    .option("--url <url>", "a product page to start from; may be repeated", collect)
    .option("--market <market>", "the shop's country, needed with --url; may be repeated (default: us)", collect)
    .action(program.does(init));
}

async function init(_: Invocation, { url = [], market = [] }: InitFlags, folder: string): Promise<Outcome> {
  const { config, files } = await createProject(folder, [...new Set(url)], [...new Set(market)]);
  const where = dirname(config) === "." ? [] : ["--config", config];
  const next = [["run"], ["sql", FIRST_QUERY]].map((args) => `${ownCommand()} ${spellArguments([...where, ...args])}`);
  const isNew = files.some(({ status }) => status !== "kept");
  const prepare = `List your product pages in ${join(folder, "urls.csv")}, and check \`markets\` in ${config}. Then:`;
  return {
    json: { config, files, next },
    lines: [
      ...files.map(({ path, status }) => `${status.padEnd(8)}  ${path}`),
      "",
      isNew ? (url.length > 0 ? "Next:" : prepare) : "This is a project already, so nothing was written. Next:",
      ...next.map((command) => `  ${command}`),
      process.env.DATABASE_URL?.trim() ? "DATABASE_URL is set, so these use that database, not a local one." : null,
    ],
  };
}
