import { type DeadLetter, isDeadLetter } from "../core/dead-letter.js";
import { jobId } from "../core/job-id.js";
import type { Job } from "../core/response.js";
import type { Window } from "../core/window.js";
import type { Session } from "../db/connection.js";
import { landedJobs } from "../land/read-raw.js";
import type { Target } from "../source/fetcher.js";

/** A page that has not landed in this window. */
export interface DuePage {
  job: Job;
  target: Target;
}

const CHECKED_AT_ONCE = 500;

/** Sifts a source's targets. Only the jobs between here and their commit are remembered; the database knows the rest. */
export class DuePages {
  /** Targets that needed no request: they had landed, or stood in the list twice. */
  passedOver = 0;
  readonly #underWay = new Set<string>();
  readonly #db: Session;
  readonly #source: string;
  readonly #window: Window;

  constructor(db: Session, source: string, window: Window) {
    this.#db = db;
    this.#source = source;
    this.#window = window;
  }

  async *among(targets: AsyncIterable<Target | DeadLetter>): AsyncGenerator<DuePage | DeadLetter> {
    let unchecked: DuePage[] = [];
    for await (const target of targets) {
      if (isDeadLetter(target)) {
        yield target;
        continue;
      }
      const { url, market } = target;
      const window = this.#window.label;
      const job = { source: this.#source, jobId: jobId(url, market, window), window, url, market };
      if (this.#underWay.has(job.jobId)) this.passedOver++;
      else unchecked.push({ job, target });
      this.#underWay.add(job.jobId);
      if (unchecked.length < CHECKED_AT_ONCE) continue;
      yield* await this.#notLanded(unchecked);
      unchecked = [];
    }
    yield* await this.#notLanded(unchecked);
  }

  /** Call once the jobs are committed. */
  settle(jobs: Iterable<{ jobId?: string | undefined }>): void {
    for (const { jobId } of jobs) if (jobId !== undefined) this.#underWay.delete(jobId);
  }

  async #notLanded(pages: DuePage[]): Promise<DuePage[]> {
    if (pages.length === 0) return [];
    const landed = await landedJobs(
      this.#db,
      this.#source,
      this.#window,
      pages.map(({ job }) => job.jobId),
    );
    for (const id of landed) this.#underWay.delete(id);
    this.passedOver += landed.size;
    return pages.filter(({ job }) => !landed.has(job.jobId));
  }
}
