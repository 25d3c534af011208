import { EXIT } from "./exit-code.js";
import { logLine } from "./print/log-line.js";

const OUR_LINE = /^\{"time":"[^"]+","level":.*\}\n$/s;

/**
 * From now on, what others write to stderr becomes a JSON line too: Node's warnings, a crash, and `console.error` in
 * a library, a configuration or an extractor's thread.
 */
export function keepStderrJson(): void {
  const write = process.stderr.write.bind(process.stderr);
  process.stderr.write = (chunk: string | Uint8Array, ...rest: unknown[]): boolean => {
    const text = Buffer.from(chunk).toString();
    const message = text.trimEnd();
    const line = OUR_LINE.test(text) ? text : message && logLine("json", { level: "warn", message });
    const onWritten = rest.find((each) => typeof each === "function") as (() => void) | undefined;
    return write(line, onWritten);
  };
  process.on("uncaughtException", (error: unknown) => {
    const { message, stack } = error instanceof Error ? error : new Error(String(error));
    write(logLine("json", { level: "error", message, details: { code: "unexpected", stack } }));
    process.exit(EXIT.failed);
  });
}
