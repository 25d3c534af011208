import { mkdir, open, readdir, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Config } from "../config/config.js";
import { codeOf, messageOf } from "../core/errors.js";
import { warn } from "../core/events.js";
import { isAway } from "../db/patiently.js";
import { type LandInput, type PreparedBatch, prepareBatch } from "../land/prepare-batch.js";
import { type BatchNote, landRunBatch } from "./run-batch.js";
import type { RunContext } from "./run-context.js";

/** One batch that the database could not take, as a JSON file. Bodies are in base64. */
interface SpoolFile extends BatchNote {
  format: 1;
  runId: number | null;
  inputs: (Omit<LandInput, "body" | "fetchedAt"> & { body?: string; fetchedAt?: string })[];
}

export function spoolFolder({ folder, schema }: Config): string {
  return join(folder, ".scrapehouse", "spool", encodeURIComponent(schema));
}

/** The file is whole and on disk before it has its name. */
export async function writeSpool(config: Config, batch: PreparedBatch, note: BatchNote): Promise<void> {
  const folder = spoolFolder(config);
  await mkdir(folder, { recursive: true, mode: 0o700 });
  await writeFile(join(dirname(folder), ".gitignore"), "*\n");
  const inputs = [...batch.deadLetters, ...batch.responses].map(({ body, fetchedAt, ...rest }) => ({
    ...rest,
    ...(body && { body: Buffer.from(body).toString("base64") }),
    ...(fetchedAt && { fetchedAt: fetchedAt.toISOString() }),
  }));
  const content: SpoolFile = { format: 1, runId: batch.runId, ...note, inputs };
  const path = join(folder, `${Date.now()}-${note.batchId}.json`);
  await writeFile(`${path}.part`, JSON.stringify(content), { flush: true });
  await rename(`${path}.part`, path);
  const directory = await open(folder);
  await directory.sync().finally(() => directory.close());
}

/** Lands what earlier runs had to leave on disk, oldest first. A file goes only once its batch is committed. */
export async function landSpool(context: RunContext): Promise<void> {
  const folder = spoolFolder(context.config);
  const names = await readdir(folder).catch(unlessMissing);
  let landed = 0;
  for (const name of (names ?? []).filter((each) => each.endsWith(".json")).sort()) {
    const path = join(folder, name);
    try {
      const spooled = await readSpool(path);
      if (spooled) landed += (await landRunBatch(context, spooled.batch, spooled.note)).landed;
      await rm(path, { force: true });
    } catch (error) {
      // One file that cannot land must not stop every later run.
      if (isAway(error)) throw error;
      warn(context.listener, `${path} could not be landed, and is left there: ${messageOf(error)}`);
    }
  }
  if (landed > 0)
    context.listener({ type: "log", level: "info", message: `Responses landed from the spool: ${landed}.` });
}

/** Undefined if another process has just landed it. */
async function readSpool(path: string): Promise<{ batch: PreparedBatch; note: BatchNote } | undefined> {
  const text = await readFile(path, "utf8").catch(unlessMissing);
  if (text === undefined) return undefined;
  const { format, runId, inputs, ...note } = JSON.parse(text) as SpoolFile;
  if (format !== 1) throw new Error("it was written by a newer scrapehouse.");
  const revived = inputs.map(({ body, fetchedAt, ...rest }) => ({
    ...rest,
    ...(body !== undefined && { body: Buffer.from(body, "base64") }),
    ...(fetchedAt && { fetchedAt: new Date(fetchedAt) }),
  }));
  return { batch: await prepareBatch(revived as LandInput[], runId), note };
}

function unlessMissing(error: unknown): undefined {
  if (codeOf(error) !== "ENOENT" && codeOf(error) !== "ENOTDIR") throw error;
  return undefined;
}
