-- A posting's span of sightings is followed by another only if it was delisted or went stale in between.
select source, series_id, market, source_url, last_seen_at, next_seen_at
from (
  select *, lead(first_seen_at) over (partition by series_id, market order by first_seen_at) as next_seen_at
  from _job_span_state
) spans
where next_seen_at < coalesce(closed_at, 'infinity');
