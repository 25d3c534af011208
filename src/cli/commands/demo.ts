import { existsSync } from "node:fs";
import { UsageError } from "../../index.js";
import type { Outcome, Program } from "../command.js";
import { DEMO_CONFIG, DEMO_FOLDER, onDemoDatabase, runOnDemo } from "../demo/demo-project.js";
import { ownCommand, spellArguments } from "../demo/own-command.js";
import { playStory } from "../demo/play-story.js";
import type { Invocation } from "../invocation.js";

export function addDemoCommand(program: Program): void {
  program
    .define("demo", "the whole story, offline: a redesign breaks the prices, and a replay mends them", [
      "demo",
      'demo sql "select * from price_current"',
    ])
    .argument("[command...]", "run this command on the data that the last demo left")
    .allowUnknownOption()
    .action(
      program.does(async (invocation, _: object, args: string[]) => {
        checkUsage(invocation, args);
        if (args.length === 0) return demo(invocation);
        const flags = invocation.options.json ? ["--json"] : [];
        // `db url` is asked for by a client that is about to connect.
        program.exitCode = await onDemoDatabase(() => runOnDemo([...flags, ...args]), {
          keepRunning: args[0] === "db",
        });
        return undefined;
      }),
    );
}

function checkUsage({ options }: Invocation, [command]: string[]): void {
  if (options.config !== undefined) {
    throw new UsageError("usage", "The demo has a configuration of its own.", { remedy: "Leave out --config." });
  }
  if (command?.startsWith("-")) {
    throw new UsageError("usage", `demo has no option ${command}.`, { remedy: "Add --help for what it takes." });
  }
  if (command && !existsSync(DEMO_CONFIG)) {
    throw new UsageError("no_demo", "The demo has not run in this folder.", {
      remedy: `Run \`${ownCommand()} demo\` first.`,
    });
  }
}

async function demo(invocation: Invocation): Promise<Outcome> {
  const print = (text: string): void => void (invocation.options.json || process.stdout.write(`${text}\n`));
  const { steps, facts, followUps } = await playStory(print, invocation.stopSignal());
  const next = followUps.map((args) => `${ownCommand()} demo ${spellArguments(args)}`);
  const init = `${ownCommand()} init my-prices`;
  return {
    json: { folder: DEMO_FOLDER, steps, ...facts, next: [...next, init] },
    lines: [
      `\nThe data stays in ${DEMO_FOLDER}/. Put \`demo\` before any command to run it there:`,
      ...next.map((command) => `  ${command}`),
      "Or start a project of your own:",
      `  ${init}`,
    ],
  };
}
