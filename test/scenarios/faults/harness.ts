import { spawn } from "node:child_process";
import { hash } from "node:crypto";
import { once } from "node:events";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { isDeepStrictEqual } from "node:util";
import { expect } from "vitest";
import { startFrailCluster } from "./frail-cluster.js";
import { type Moment, startTripwire } from "./tripwire.js";
import { buildWorld, COMMANDS, type Command, otherOrders, PAIRS } from "./world.js";

const BIN = fileURLToPath(new URL("../../../bin/scrapehouse.js", import.meta.url));
const HANG_MS = 60_000;
const STACK_TRACE = /^\s+at .+:\d+:\d+|SCRAPEHOUSE_DEBUG/m;
const HARMS = ["kill", "shutdown", "cut", "silence", "full disk"] as const;

export async function startHarness() {
  const cluster = await startFrailCluster();
  const world = await buildWorld(cluster);
  // On the database's disk, so that a full one has no room for a spool or an archive either.
  const folder = join(cluster.disk, "project");
  const harms = HARMS.filter((harm) => cluster.canFill || harm !== "full disk");

  async function freshStart() {
    rmSync(folder, { recursive: true, force: true });
    world.writeProject(folder);
    await cluster.quiet();
    return cluster.create("round", "history");
  }

  async function start(command: Command, url: string, log: string[]) {
    const wire = await startTripwire(url);
    const env = { ...process.env, DATABASE_URL: wire.url };
    const child = spawn(process.execPath, [BIN, ...COMMANDS[command]], { cwd: folder, env });
    let output = "";
    for (const stream of [child.stdout, child.stderr]) stream.on("data", (chunk) => (output += chunk));
    let hasHung = false;
    const timer = setTimeout(() => (hasHung = child.kill("SIGKILL")), HANG_MS);
    const finished = once(child, "close").then(([code]) => {
      clearTimeout(timer);
      wire.close();
      log.push(`$ ${command} (${hasHung ? "hung" : `exit ${code}`})\n${output}`);
      const isSound = !hasHung && !STACK_TRACE.test(output) && [0, 1, 3, null].includes(code);
      // An undo that a later replay has overtaken is rightly refused.
      return { isSound, isDone: code === 0 || code === 3 || output.includes("was applied after replay 2") };
    });
    return { child, wire, finished };
  }

  async function complete(command: Command, url: string, log: string[]) {
    const { wire, finished } = await start(command, url, log);
    expect(await finished, `${command}, undisturbed`).toEqual({ isSound: true, isDone: true });
    return wire.sent;
  }

  /** What a backfill brings into months that are due is the next prune's to take. */
  const closing = (pair: Command[]): Command[] => (pair.includes("backfill late") ? ["prune"] : []);

  const references = new Map<string, Awaited<ReturnType<typeof runInOrder>>>();
  async function runInOrder(order: Command[], log: string[]) {
    const url = await freshStart();
    const sent = [];
    for (const command of [...order, ...closing(order)]) sent.push(await complete(command, url, log));
    return { sent, tables: (await world.inspect(url)).tables };
  }
  async function undisturbed(order: Command[], log: string[]) {
    const reference = references.get(`${order}`) ?? (await runInOrder(order, log));
    references.set(`${order}`, reference);
    return reference;
  }

  /** Throws if a promise is broken. `log` then tells the story. */
  async function playRound(seed: number, log: string[]) {
    const below = (limit: number, what: string) => hash("sha256", `${seed} ${what}`, "buffer").readUInt32BE() % limit;
    const pair = PAIRS[below(PAIRS.length, "pair")];
    const harm = harms[seed % harms.length];
    const victim = below(2, "victim");
    const reference = await undisturbed(pair, log);
    const of = below(3, "of") === 0 ? "commit" : "message";
    const number = 1 + below(reference.sent[victim][of], "number");
    const moment: Moment = { of, number, isDelivered: below(2, "delivered") === 0 };
    log.splice(0, log.length, `${pair.join(" + ")}: ${harm} for ${pair[victim]} at ${JSON.stringify(moment)}`);

    const url = await freshStart();
    const started = await Promise.all(pair.map((command) => start(command, url, log)));
    const { child, wire } = started[victim];
    let healing: Promise<unknown> | undefined;
    const actions = {
      kill: () => [child.kill("SIGKILL"), wire.cut()],
      shutdown: cluster.crash,
      cut: wire.cut,
      silence: wire.goSilent,
      "full disk": () => cluster.fill(below(3, "spare") * 8),
    };
    wire.arm(moment, () => {
      actions[harm]();
      // Sometimes within the commands' patience, and sometimes not.
      healing = harm === "shutdown" ? sleep(50 + below(1200, "outage")).then(cluster.revive) : Promise.resolve();
    });
    const outcomes = await Promise.all(started.map(({ finished }) => finished));
    await healing;
    cluster.free();
    await cluster.revive();
    await cluster.quiet();

    for (const [index, { isSound, isDone }] of outcomes.entries()) {
      expect(isSound, `${pair[index]} neither hangs nor crashes`).toBe(true);
      const isSpared = !healing || (index !== victim && harm !== "shutdown" && harm !== "full disk");
      if (isSpared) expect(isDone, `${pair[index]}, which was not harmed, finishes`).toBe(true);
    }
    // A command that claimed success is held to it.
    const failed = pair.filter((_, index) => !outcomes[index].isDone);
    for (const command of [...failed, ...closing(pair)]) await complete(command, url, log);

    const { tables, verified } = await world.inspect(url);
    expect(verified.ok, JSON.stringify(verified)).toBe(true);
    let isLegal = isDeepStrictEqual(tables, reference.tables);
    for (const order of otherOrders(pair)) isLegal ||= isDeepStrictEqual(tables, (await undisturbed(order, [])).tables);
    expect(isLegal, differences(tables, reference.tables)).toBe(true);
    return { harm, hasStruck: healing !== undefined, neededRerun: failed.length > 0 };
  }

  return { playRound, canFill: cluster.canFill };
}

function differences(found: Record<string, string[]>, wanted: Record<string, string[]>) {
  const lines = Object.keys(found).flatMap((name) => {
    if (isDeepStrictEqual(found[name], wanted[name])) return [];
    const only = (rows: string[], others: string[]) => rows.filter((row) => !others.includes(row)).slice(0, 3);
    return [
      `${name}: ${found[name].length} rows, and ${wanted[name].length} undisturbed`,
      ...only(found[name], wanted[name]).map((row) => `+ ${row}`),
      ...only(wanted[name], found[name]).map((row) => `- ${row}`),
    ];
  });
  return lines.join("\n");
}
