-- The windows of a source from one on, oldest first, each with its measures of nulls and of rows.
-- $1 the source, $2 the first window's start, $3 the main field, $4 the start of the window that is still open
with runs as (
  select window_start, bool_or(status = 'completed' and not limited) as is_whole, max(unchanged) as unchanged
  from scrape_run where source = $1 and window_start >= $2 group by window_start
), nulls as (
  select window_start, field, coalesce(market, '*') as market, sum(rows) as rows, sum(missing + unparseable) as bad
  from _field_tally where source = $1 and window_start >= $2
  group by window_start, field, rollup (market)
), tallies as (
  select window_start, max(rows) filter (where field = $3) as rows,
    jsonb_agg(jsonb_build_object('signal', 'nulls', 'field', field, 'market', market, 'rows', rows, 'bad', bad)) as measures
  from nulls group by window_start
)
select
  window_start as start,
  coalesce(t.measures, '[]') as measures,
  -- Only a window that is whole can be said to have too few rows.
  case when coalesce(r.is_whole, window_start < $4)
    and window_start not in (select unnest(window_starts) from _untyped where source = $1)
    and window_start not in (select window_start from _delivery where source = $1 and state = 'outstanding')
  then (coalesce(t.rows, 0) + coalesce(r.unchanged, 0))::int end as "rowCount",
  exists (select from _accepted_window a where a.source = $1 and a.window_start = coalesce(t.window_start, r.window_start)) as "isAccepted"
from tallies t
full join runs r using (window_start)
where t.rows is not null or r.is_whole
order by window_start;
