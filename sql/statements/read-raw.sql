-- Stored responses by key, one index probe each. $1 the source, $2 job ids, $3 their windows' starts
select
  r.source, r.job_id as "jobId", r.window_label as "window", r.window_start as "windowStart", r.role,
  r.source_url as url, r.market, r.fetched_at as "fetchedAt", r.http_status as "httpStatus",
  r.content_type as "contentType", r.body, r.body_codec as "bodyCodec", r.body_bytes as "bodyBytes",
  r.context, r.credits, r.extractor_version as "extractorVersion"
from unnest($2::text[], $3::timestamptz[]) as wanted (job_id, window_start)
cross join lateral (
  select * from scrape_raw
  where source = $1 and job_id = wanted.job_id and window_start = wanted.window_start limit 1
) r;
