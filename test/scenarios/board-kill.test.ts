import pg from "pg";
import { expect, onTestFinished, test } from "vitest";
import { startBoard } from "../support/board.js";
import { testProject } from "../support/command.js";
import { testWarehouse } from "../support/warehouse.js";

const dayOf = (daysAgo: number) => new Date(Date.now() - daysAgo * 86_400_000);
const [FIRST, SECOND, WINDOW] = [dayOf(2), dayOf(1), dayOf(0).toISOString().slice(0, 10)];

/** Where the run is held until it is killed: at a request, or at the first write to a table. */
const STAGES = {
  "the first listing page": { path: "/list" },
  "the second listing page": { path: "/list?page=2" },
  "a detail page": { path: "/job/6" },
  "the end of the pass": { table: "listing_pass", when: "new.outcome = 'complete'" },
  typing: { table: "job_observation", when: "true" },
};

const TABLES = [
  "select posting_id, title, company, salary_min, active, closed_reason from job_current order by 1",
  "select posting_id, active, closed_reason, present_at_first_run from job_episode order by 1, first_seen_at",
  "select job_id, body_hash from scrape_raw where role = 'page' order by 1",
  "select job_id, posting_id, title, parse_status from job_observation order by 1",
  "select id, status, seen, landed, duplicate, skipped, typed, errors, new, reopened, closed from scrape_run order by 1",
  "select reason from dead_letter",
];

test.each(Object.entries(STAGES))(
  "kill -9 at %s, then a resume, gives the tables of an unbroken run",
  async (_, stage) => {
    const site = await startBoard(0, 3);
    const [unbroken, broken] = [await testWarehouse(site.config()), await testWarehouse(site.config())];
    for (const [now, ids] of [
      [FIRST, [1, 2, 3, 4, 5]],
      [SECOND, [1, 2, 3, 4]],
    ] as const) {
      site.state.ids = [...ids];
      await Promise.all([unbroken, broken].map(({ warehouse }) => warehouse.run({ now })));
    }
    // 1 closes, 5 reopens, and 6 and 7 are new.
    site.state.ids = [2, 3, 4, 5, 6, 7];
    expect((await unbroken.warehouse.run({ window: WINDOW })).sources[0]).toMatchObject({
      new: 2,
      reopened: 1,
      closed: 1,
    });

    const client = new pg.Client(broken.url);
    await client.connect();
    onTestFinished(() => client.end());
    let isHeld = async () => false;
    if ("path" in stage) {
      site.state.routes[stage.path] = () => {
        isHeld = async () => true;
      };
    } else {
      await client.query(`
      select pg_advisory_lock(1);
      create function hold() returns trigger language plpgsql as 'begin perform pg_advisory_xact_lock_shared(1); return new; end';
      create trigger hold before insert on ${stage.table} for each row when (${stage.when}) execute function hold()`);
      const waiting =
        "select from pg_locks l join pg_database d on d.oid = l.database where datname = current_database() and objid = 1 and not granted";
      isHeld = async () => (await client.query(waiting)).rows.length > 0;
    }
    const project = testProject({ "scrapehouse.config.json": site.config() }, { DATABASE_URL: broken.url });
    const command = project.start("run", "--window", WINDOW);
    await expect.poll(() => isHeld(), { timeout: 30_000 }).toBe(true);
    command.child.kill("SIGKILL");
    await command.finished;
    site.state.routes = {};
    await client.query("select pg_advisory_unlock_all()");
    await expect
      .poll(async () => (await broken.warehouse.status()).sources[0].state, { timeout: 30_000 })
      .not.toBe("running");
    const [first] = await broken.rows("select active from job_current where posting_id = '1'");
    expect(first.active).toBe(stage !== STAGES.typing);

    await broken.warehouse.run({ window: WINDOW });
    for (const table of TABLES) expect(await broken.rows(table), table).toEqual(await unbroken.rows(table));
  },
);
