import { access, constants, readdir, realpath, stat } from "node:fs/promises";
import { join } from "node:path";
import { codeOf, messageOf, UsageError } from "../../core/errors.js";

export interface Input {
  path: string;
  /** On disk. */
  bytes: number;
}

const RECORD_FILE = /\.(?:jsonl|ndjson|jsonlines|jl|json)(?:\.gz)?$/i;

/** The files that paths name, each once. A folder gives its record files at any depth, by name, but no hidden ones. */
export async function listInputs(paths: readonly string[]): Promise<Input[]> {
  const inputs: Input[] = [];
  const seen = new Set<string>();

  /** Says whether there is any input at `path`. */
  async function visit(path: string): Promise<boolean> {
    try {
      const stats = await stat(path);
      await access(path, constants.R_OK);
      // A pipe has no real path.
      const identity = await realpath(path).catch(() => path);
      if (seen.has(identity)) return true;
      seen.add(identity);
      if (stats.isDirectory()) return await visitFolder(path);
      inputs.push({ path, bytes: stats.size });
      return true;
    } catch (error) {
      throw unreadableFile(path, error);
    }
  }

  async function visitFolder(folder: string): Promise<boolean> {
    let hasInput = false;
    for (const name of (await readdir(folder)).sort()) {
      if (name.startsWith(".")) continue;
      const path = join(folder, name);
      const isWanted = RECORD_FILE.test(name) || (await stat(path).catch(() => undefined))?.isDirectory();
      if (isWanted && (await visit(path))) hasInput = true;
    }
    return hasInput;
  }

  for (const path of paths) {
    if (await visit(path)) continue;
    throw new UsageError("no_input", `${path} holds no .jsonl, .ndjson, .jl or .json file, plain or gzipped.`, {
      remedy: "A file with another ending is read if you name it.",
    });
  }
  return inputs;
}

/** Explains why a file that the user named cannot be read. */
export function unreadableFile(path: string, cause: unknown): UsageError {
  if (cause instanceof UsageError) return cause;
  const code = codeOf(cause);
  if (code === "ENOENT" || code === "ENOTDIR") {
    return new UsageError("missing_file", `${path} does not exist.`, { remedy: "Check the path.", cause });
  }
  const why = code === "EISDIR" ? "it is a folder" : code === "EACCES" ? "permission is denied" : messageOf(cause);
  return new UsageError("unreadable_file", `${path} cannot be read: ${why}.`, { cause });
}
