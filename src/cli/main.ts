import { CommanderError } from "commander";
import { ScrapehouseError, UsageError } from "../index.js";
import { EXIT, type ExitCode } from "./exit-code.js";
import { plainText } from "./print/plain-text.js";
import { createProgram } from "./program.js";

/** Runs one command, and gives its exit code. Only a bug of ours, with SCRAPEHOUSE_DEBUG set, shows a stack trace. */
export async function main(args: readonly string[]): Promise<ExitCode> {
  for (const stream of [process.stdout, process.stderr])
    stream.off("error", ignoreClosedPipe).on("error", ignoreClosedPipe);
  const program = createProgram();
  try {
    await program.parseAsync([...args], { from: "user" });
    return program.exitCode;
  } catch (error) {
    if (error instanceof CommanderError && (error.exitCode === 0 || args.length === 0)) return EXIT.ok;
    const message = error instanceof Error ? error.message : String(error);
    const code =
      error instanceof ScrapehouseError ? error.code : error instanceof CommanderError ? "usage" : "unexpected";
    if (args.includes("--json")) process.stdout.write(`${JSON.stringify({ error: { code, message } })}\n`);
    // Commander has printed its own.
    if (!(error instanceof CommanderError)) process.stderr.write(`error: ${plainText(message)}\n`);
    if (process.env.SCRAPEHOUSE_DEBUG) console.error(error);
    else if (code === "unexpected") process.stderr.write("Set SCRAPEHOUSE_DEBUG=1 to see where it happened.\n");
    return error instanceof UsageError || error instanceof CommanderError ? EXIT.usage : EXIT.failed;
  }
}

/** `scrapehouse sql … | head` closes the pipe early. That is no failure, and must not end a load. */
function ignoreClosedPipe(error: NodeJS.ErrnoException): void {
  if (error.code !== "EPIPE") throw error;
}
