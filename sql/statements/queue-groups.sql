-- Queues for typing the pages that were copied straight into scrape_raw, as `merge-staging` does for its own.
-- $1 their job ids and bytes by source, window and role, as JSON, $2 the run
insert into _untyped (source, month, job_ids, window_starts, pages, body_bytes, run_id)
select source, date_trunc('month', start), array_agg(job_id), array_agg(start), count(*), sum(bytes) filter (where nth = 1), $2
from json_to_recordset($1) as groups (source text, role text, start timestamptz, bytes bigint, ids text[])
cross join lateral unnest(ids) with ordinality as page (job_id, nth)
where role = 'page'
group by source, date_trunc('month', start);
