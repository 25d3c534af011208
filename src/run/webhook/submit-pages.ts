import { type DeadLetter, describeLetter, isDeadLetter } from "../../core/dead-letter.js";
import { type Fetcher, type FetchFailure, isFailure } from "../../source/fetcher.js";
import type { Gate } from "../../source/providers/gate.js";
import { createKeyMask } from "../../source/providers/key-mask.js";
import type { DuePage } from "../due-pages.js";
import { eachConcurrently } from "../each-concurrently.js";
import type { Fetching } from "../fetch-pages.js";
import { creditsPerPage, openProviderFetcher, providerOptions } from "../open-fetcher.js";
import type { Outlets } from "../outlets.js";
import type { RunContext } from "../run-context.js";
import { callbackUrl } from "./callback-url.js";
import { expireSubmissions } from "./expire-submissions.js";
import { markSubmission, recordSubmission } from "./submissions.js";

const FAILURES_LOGGED = 5;

export interface Submitting extends Omit<Fetching, "fetcher"> {
  runId: number;
  outlets: Outlets;
}

/** `fetchPages` for a source with a `delivery`: only what the provider refuses goes to the landing. */
export async function submitPages(
  context: RunContext,
  { source, window, landing, concurrency, onDone, runId, outlets }: Submitting,
  pages: AsyncIterable<DuePage | DeadLetter>,
): Promise<void> {
  const { webhook, expireAfterMs } = source.delivery as NonNullable<typeof source.delivery>;
  const options = providerOptions(context, source, outlets.accountOf(source)?.gate(window) as Gate);
  const terms = { runId, expireAfterMs, account: options.name, credits: creditsPerPage(context.config, source) };
  let failures = 0;

  async function submit(submitter: Fetcher, { job, target }: DuePage): Promise<DeadLetter | undefined> {
    const token = await recordSubmission(landing.db, job, { ...terms, context: target.context ?? {} });
    const callback = callbackUrl(webhook, { jobId: job.jobId, token });
    const letterOf = (failure: FetchFailure): DeadLetter => ({ ...job, ...withoutToken(failure, token) });
    const onWaste = (failure: FetchFailure): Promise<void> => landing.add({ ...letterOf(failure), isRetried: true });
    const outcome = await submitter.fetch({ ...target, callback }, landing.signal, onWaste);
    const isUnsettled = await markSubmission(landing.db, token, isFailure(outcome) ? "refused" : "outstanding");
    if (isFailure(outcome) && isUnsettled) return letterOf(outcome);
    landing.onSettled(job.jobId);
    return undefined;
  }

  await landing.patiently(() => expireSubmissions(context, source));
  const { submitterOf } = await import("./webhook-dialect.js");
  const provider = submitterOf(options.settings);
  const submitter = await openProviderFetcher({ ...options, provider, pacer: outlets.pacer, blockedIf: undefined });
  try {
    await eachConcurrently(pages, concurrency, async (page) => {
      landing.signal.throwIfAborted();
      const letter = isDeadLetter(page) ? page : await submit(submitter, page);
      if (letter && failures++ < FAILURES_LOGGED) {
        context.listener({ type: "log", level: "warn", source: source.name, message: describeLetter(letter) });
      }
      onDone?.();
      if (letter) await landing.add(letter);
    });
  } catch (error) {
    if (!landing.signal.aborted) throw error;
  } finally {
    await submitter.close();
  }
}

/** A refusal may quote the request. Its detail may be cut off within the token, so the whole path goes. */
function withoutToken(failure: FetchFailure, token: string): FetchFailure {
  const detail = failure.detail.replace(/(deliveries\S{1,5}[0-9a-f]{64})[^\s"&]+/g, "$1/[masked]");
  return { ...failure, detail, ...(failure.body && { body: createKeyMask(token).bytes(Buffer.from(failure.body)) }) };
}
