-- What each window of a source cost, and what that bought. A good row is counted by its latest reading, so a replay
-- that mends rows lowers their price.
create or replace view source_cost as
select
  r.source, r.window_label, r.window_start, r.runs, r.fetched, r.landed, r.duplicate, r.unchanged,
  r.credits, r.credits_wasted, r.credits_saved,
  coalesce(t.ok_rows, 0) as ok_rows,
  trim_scale(round(r.credits::numeric / nullif(t.ok_rows, 0), 4)) as credits_per_ok_row,
  r.load_lag_ms
from (
  select source, window_label, window_start, count(*) as runs, sum(fetched) as fetched, sum(landed) as landed,
    sum(duplicate) as duplicate, max(unchanged) as unchanged, sum(credits) as credits, sum(credits_wasted) as credits_wasted,
    max(credits_saved) as credits_saved, max(load_lag_ms) as load_lag_ms
  from scrape_run group by source, window_label, window_start
) r
cross join lateral (
  select sum(rows - missing - unparseable) as ok_rows from _field_tally
  where source = r.source and window_start = r.window_start and is_main
) t;

comment on view source_cost is 'What the runs of a source fetched, landed and cost, by window.';
comment on column source_cost.runs is 'The number of runs in this window.';
comment on column source_cost.ok_rows is 'Observations of this window whose parse_status is ok.';
comment on column source_cost.credits_per_ok_row is 'credits / ok_rows. It jumps when a selector breaks or a site blocks.';
