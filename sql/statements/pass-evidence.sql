-- What a pass that has ended by itself would close, and the two passes before it.
-- $1 the source, $2 the market, $3 the board, $4 the pass's start
with earlier as (
  select started_at, outcome, seen from listing_pass
  where (source, market, board) = ($1, $2, $3) and started_at < $4
), last_two as (
  select * from earlier order by started_at desc limit 2
), was_open as (
  select last_seen_at from _job_span
  where (source, market, board) = ($1, $2, $3) and first_seen_at < $4 and last_seen_at > $4::timestamptz - interval '1440 hours'
    and last_seen_at >= (select coalesce(max(started_at), '-infinity') from earlier where outcome = 'complete')
)
select
  count(*)::int as "wereOpen",
  count(*) filter (where last_seen_at < $4)::int as absent,
  count(*) filter (where last_seen_at < $4 and last_seen_at >= (select min(started_at) from last_two))::int as "seenLately",
  exists (select from earlier where outcome = 'complete') as "hasBeenComplete",
  array(select seen from last_two where outcome = 'held') as "seenWhenHeld"
from was_open;
