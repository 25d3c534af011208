-- Each span with the evidence, if there is any, that it has ended: the first complete pass that began after it was
-- last seen, or 60 days unseen, whichever came first.
create or replace view _job_span_state as
select
  s.series_id, s.source, s.market, s.board, s.first_seen_at, s.last_seen_at, s.source_url, s.is_listed,
  least(delisted.at, stale.at) as closed_at,
  case least(delisted.at, stale.at) when delisted.at then 'delisted' when stale.at then 'stale' end as closed_reason
from _job_span s
cross join lateral (
  select min(p.started_at) as at from listing_pass p
  where (p.source, p.market, p.board) = (s.source, s.market, s.board) and p.outcome = 'complete' and p.started_at > s.last_seen_at
) delisted
cross join lateral (
  select case when s.last_seen_at + interval '1440 hours' <= now() then s.last_seen_at + interval '1440 hours' end as at
) stale;

comment on view _job_span_state is 'Internal: spans of sightings, and what ended them.';
