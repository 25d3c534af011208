import { createHash } from "node:crypto";
import { expect, test } from "vitest";
import { type Call, KEY_ENV, shopUrls, startProvider, WALL } from "../support/provider.js";
import { testWarehouse } from "../support/warehouse.js";

const SEED = "storm-1";
const PAGES = 2000;
const ATTEMPTS = 3;

/** By the reason that a dead letter must give. */
const FAULTS: Record<string, (call: Call) => unknown> = {
  ...Object.fromEntries(
    [400, 403, 408, 422, 429, 500, 502].map((status) => [`http_${status}`, ({ send }) => send(status, "No")]),
  ),
  gone: ({ relay }) => relay(404, "<h1>Not found</h1>"),
  blocked: ({ relay }) => relay(200, WALL),
  empty_body: ({ relay }) => relay(200, ""),
  network_error: ({ response }) => response.socket?.resetAndDestroy(),
  truncated: ({ response }) =>
    response.writeHead(200, { "content-length": 999 }).write("<p>", () => response.destroy()),
  timeout: () => {},
};
const NAMES = Object.keys(FAULTS);

/** About one request in eight fails, and few stall. The first pages each have a fault that never passes. */
function faultOf({ id, nth }: Call) {
  if (id <= NAMES.length) return NAMES[id - 1];
  const fault = NAMES[createHash("sha256").update(`${SEED} ${id} ${nth}`).digest().readUInt32BE() % (NAMES.length * 8)];
  return fault === "timeout" && id % 4 > 0 ? undefined : fault;
}

test("in a storm of faults, each URL lands once or is a dead letter with its true reason", async () => {
  const last = new Map<string, string>();
  const provider = await startProvider({
    cap: 10,
    fillsUp: true,
    credits: PAGES / 2,
    latencyMs: 10,
    special(call) {
      const fault = faultOf(call);
      last.set(call.url, fault ?? "ok");
      FAULTS[fault]?.(call);
      return fault !== undefined;
    },
  });
  const source = { urls: shopUrls(PAGES), timeoutMs: 1500, retry: { attempts: ATTEMPTS, delayMs: 1 } };
  const { warehouse, rows } = await testWarehouse(provider.config(source, { concurrency: 40 }), undefined, KEY_ENV);
  const run = async () => (await warehouse.run({ window: "2026-03-01" })).sources[0];
  expect(await run()).toMatchObject({ failure: { code: "out_of_credit" } });
  provider.account.credits = Infinity;
  expect(await run()).toMatchObject({ status: "completed", duplicate: 0 });

  const outcomes = await rows(`
    select source_url, case when price_amount::text = substring(source_url from '\\d+$') || '.99' then 'ok'
                            else parse_reason end as outcome from price_observation
    union all
    (select distinct on (source_url) source_url, reason from dead_letter where resolved_at is null
     order by source_url, failed_at desc, id desc)`);
  expect(provider.account.throttled).toBeGreaterThan(0);
  expect(outcomes).toHaveLength(PAGES);
  expect(new Map(outcomes.map(({ source_url, outcome }) => [source_url, outcome]))).toEqual(last);
  expect(new Set(last.values())).toEqual(new Set([...NAMES, "ok"]));
  expect(
    await rows(
      "select sum(credits)::int from (select credits from scrape_raw union all select credits from dead_letter where reason = 'blocked') paid",
    ),
  ).toEqual([{ sum: provider.account.billed }]);
}, 90_000);
