import { createWriteStream } from "node:fs";
import { mkdir, open, realpath, rename, rm, stat } from "node:fs/promises";
import { basename, dirname, join, resolve } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGzip } from "node:zlib";
import { messageOf, ScrapehouseError } from "../../core/errors.js";

export type Chunks = AsyncIterable<Uint8Array | string>;

/** Hidden, so that a backfill of the folder passes over one that a kill has left. */
export const partialPath = (path: string): string => join(dirname(path), `.${basename(path)}.partial`);

/** The file appears whole and on disk, or not at all. A pipe or a device is simply written to. */
export async function writeFile(path: string, chunks: Chunks, gzip: boolean): Promise<void> {
  const existing = await stat(path).catch(() => undefined);
  if (existing && !existing.isFile()) return explained(path, () => pour(path, chunks, gzip));
  const target = existing ? await realpath(path) : path;
  await writeThenName(partialPath(target), chunks, gzip, async () => target);
}

/** Writes and syncs `partial`, then moves it to the path that `name` gives. `name` may read it, and refuse it. */
export function writeThenName(
  partial: string,
  chunks: Chunks,
  gzip: boolean,
  name: () => Promise<string>,
): Promise<string> {
  const folder = resolve(dirname(partial));
  return explained(folder, async () => {
    const firstMade = await mkdir(folder, { recursive: true });
    try {
      await pour(partial, chunks, gzip);
      await sync(partial, "r+");
      const path = await name();
      await rename(partial, path);
      await syncFolders(folder, firstMade ? dirname(firstMade) : folder);
      return path;
    } finally {
      await rm(partial, { force: true });
    }
  });
}

/** Leaves the stream open. Not `pipeline`, which never settles when stdout's pipe closes. */
export async function writeStream(stream: Writable, chunks: Chunks): Promise<void> {
  for await (const chunk of chunks) {
    const cause = await new Promise((resolve) => stream.write(chunk, resolve));
    if (cause)
      throw new ScrapehouseError("unwritable_stream", `Cannot write the export: ${messageOf(cause)}.`, { cause });
  }
}

function pour(path: string, chunks: Chunks, gzip: boolean): Promise<void> {
  return gzip ? pipeline(chunks, createGzip(), createWriteStream(path)) : pipeline(chunks, createWriteStream(path));
}

async function sync(path: string, mode: string): Promise<void> {
  const handle = await open(path, mode);
  await handle.sync().finally(() => handle.close());
}

/** A new name outlasts a power cut only once its folder is synced. Windows cannot open a folder, and need not. */
async function syncFolders(folder: string, top: string): Promise<void> {
  if (process.platform === "win32") return;
  await sync(folder, "r");
  if (folder.length > top.length) await syncFolders(dirname(folder), top);
}

async function explained<T>(path: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    const { syscall, code } = error as NodeJS.ErrnoException;
    if (!syscall || code === "ECONNRESET" || code === "ETIMEDOUT") throw error;
    throw new ScrapehouseError("unwritable_file", `Cannot write to ${path}: ${messageOf(error)}.`, {
      cause: error,
      remedy: "Check the path, its permissions and the free space.",
    });
  }
}
