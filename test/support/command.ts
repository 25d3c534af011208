import { spawn } from "node:child_process";
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { fileURLToPath } from "node:url";
import { onTestFinished, vi } from "vitest";
import { main } from "../../src/cli/main.js";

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
    const finished = new Promise<number | null>((resolve) => child.on("close", resolve)).then((code) =>
      outcome(code, out, err),
    );
    return { child, finished };
  }

  /** As `run`, in this process, which saves its start. For one command at a time that needs no signal or stdin. */
  async function call(...args: string[]) {
    const home = process.cwd();
    const [out, err] = [process.stdout, process.stderr].map(capture);
    process.chdir(folder);
    for (const [name, value] of Object.entries(env)) vi.stubEnv(name, value);
    try {
      return outcome(await main(args), out.chunks, err.chunks);
    } finally {
      process.chdir(home);
      vi.unstubAllEnvs();
      out.release();
      err.release();
    }
  }

  return { folder, write, start, call, run: (...args: string[]) => start(...args).finished };
}

function capture(stream: NodeJS.WriteStream) {
  const chunks: Buffer[] = [];
  const spy = vi.spyOn(stream, "write").mockImplementation((chunk, ...rest) => {
    chunks.push(Buffer.from(chunk));
    rest.find((each) => typeof each === "function")?.();
    return true;
  });
  return { chunks, release: () => spy.mockRestore() };
}

function outcome(code: number | null, out: Buffer[], err: Buffer[]) {
  const bytes = Buffer.concat(out);
  const stdout = bytes.toString();
  return { code, bytes, stdout, stderr: Buffer.concat(err).toString(), json: () => JSON.parse(stdout) };
}
