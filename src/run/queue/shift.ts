import { messageOf } from "../../core/errors.js";
import { isAway } from "../../db/patiently.js";
import type { RunContext } from "../run-context.js";
import type { Duty } from "./duty.js";
import { openFetchDuty, type Post } from "./fetch-duty.js";
import type { QueueBackend } from "./queue-backend.js";
import type { Assignment, Brief } from "./roster.js";

export interface ShiftOptions extends Omit<Post, "signal"> {
  backend: QueueBackend;
  onChunk: () => void;
  onEnd: () => void;
}

async function openDuty(context: RunContext, { brief }: Assignment, post: Post): Promise<Duty> {
  if (brief.kind === "fetch") return openFetchDuty(context, brief, post);
  throw new Error("it is older than the coordinator.");
}

const DOING: Record<Brief["kind"], string> = { fetch: "fetching", type: "typing", stage: "replaying" };

/** A worker's time on one queue: it refuses, or takes chunks until it is told to stop. */
export class Shift {
  refusal: string | null = null;
  hasEnded = false;
  /** Never rejects. */
  readonly ended: Promise<void>;
  readonly #stop = new AbortController();

  constructor(context: RunContext, assignment: Assignment, options: ShiftOptions) {
    const log = (level: "info" | "warn", message: string): void =>
      context.listener({ type: "log", level, source: assignment.brief.source, message });
    this.ended = this.#work(context, assignment, options, log)
      .catch((error: unknown) => log("warn", messageOf(error)))
      .finally(() => {
        this.hasEnded = true;
        options.onEnd();
      });
  }

  /** What is in flight is finished and stored, and the rest is handed back. */
  stop(): void {
    this.#stop.abort();
  }

  async #work(
    context: RunContext,
    assignment: Assignment,
    { backend, onChunk, ...post }: ShiftOptions,
    log: (level: "info" | "warn", message: string) => void,
  ): Promise<void> {
    const { signal } = this.#stop;
    const stopped = new Promise((resolve) => signal.addEventListener("abort", resolve));
    const duty = await openDuty(context, assignment, { ...post, signal }).catch((error: unknown) => {
      if (isAway(error)) throw error;
      this.refusal = messageOf(error);
      log("warn", `This worker refuses the work: ${this.refusal}`);
    });
    if (!duty) return void (await stopped);

    log("info", DOING[assignment.brief.kind]);
    const settings = { chunks: duty.chunks, leaseMs: context.config.workerLeaseMs };
    const worker = backend.worker(assignment.queue, settings, async (json, chunk) => {
      const outcome = await duty.perform(JSON.parse(json), chunk);
      if (outcome.left.length === 0) onChunk();
      // It was cut short. A new shift starts with new connections, and by landing the spool.
      else if (!outcome.failure) this.stop();
      return JSON.stringify(outcome);
    });
    // A chunk's lock or link is lost: BullMQ gives the chunk to another worker.
    worker.on("error", () => {});
    await worker.waitUntilReady().then(
      () => stopped,
      () => this.stop(),
    );
    await worker.close().finally(() => duty.close());
  }
}
