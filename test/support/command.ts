import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished } from "vitest";

const BIN = fileURLToPath(new URL("../../bin/scrapehouse.js", import.meta.url));

/** A temporary project folder in which the real command runs. An object among `files` is written as JSON. */
export function testProject(
  files: Record<string, string | Uint8Array | object> = {},
  env: Record<string, string> = {},
) {
  const folder = mkdtempSync(join(tmpdir(), "scrapehouse-project-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));

  function write(name: string, content: string | Uint8Array | object) {
    const path = join(folder, name);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(
      path,
      typeof content === "string" || content instanceof Uint8Array ? content : JSON.stringify(content),
    );
    return path;
  }
  for (const [name, content] of Object.entries(files)) write(name, content);

  function start(...args: string[]) {
    const child = spawn(process.execPath, [BIN, ...args], { cwd: folder, env: { ...process.env, ...env } });
    onTestFinished(() => void child.kill("SIGKILL"));
    const out: Buffer[] = [];
    const err: Buffer[] = [];
    child.stdout.on("data", (chunk) => out.push(chunk));
    child.stderr.on("data", (chunk) => err.push(chunk));
    const finished = new Promise<number | null>((resolve) => child.on("close", resolve)).then((code) => {
      const bytes = Buffer.concat(out);
      const stdout = bytes.toString();
      return { code, bytes, stdout, stderr: Buffer.concat(err).toString(), json: () => JSON.parse(stdout) };
    });
    return { child, finished };
  }

  return { folder, write, start, run: (...args: string[]) => start(...args).finished };
}
