-- How many days postings stay listed, for each source and market. One that returns counts once for each episode.
-- Left out are those whose start is unknown, and stale ones, whose end is. A posting closed between its last sighting
-- and closed_at, hence two medians. While still_open is large, both are too low: long-lived postings have yet to close.
select
  source, market,
  count(*) filter (where not active) as closed,
  count(*) filter (where active) as still_open,
  round(extract(epoch from percentile_cont(0.5) within group (order by least(last_seen_at, closed_at) - first_seen_at)
    filter (where not active)) / 86400, 1) as median_days_at_least,
  round(extract(epoch from percentile_cont(0.5) within group (order by closed_at - first_seen_at)) / 86400, 1)
    as median_days_at_most
from job_episode
where not present_at_first_run and closed_reason is distinct from 'stale'
group by source, market
order by source, market;
