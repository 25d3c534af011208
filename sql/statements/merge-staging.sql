-- Moves a staged batch into scrape_raw, queues its new pages for typing, and settles their dead letters.
with fresh as (
  insert into scrape_raw ({{columns}})
  select {{columns}} from {{staging}}
  order by source, job_id, window_start, position -- racing loaders lock in one order, and the first of a batch wins
  on conflict do nothing
  returning source, job_id, window_start, role, body_bytes, run_id
), queued as (
  insert into _untyped (source, month, job_ids, window_starts, pages, body_bytes, run_id)
  select source, date_trunc('month', window_start), array_agg(job_id), array_agg(window_start), count(*), sum(body_bytes), run_id
  from fresh where role = 'page'
  group by source, date_trunc('month', window_start), run_id
), settled as (
  -- A letter that holds a paid or successful response stays, as the record of it. A plain failure is no longer news.
  select d.id, d.credits > 0 or coalesce(d.http_status < 300, false) as stays
  from fresh join dead_letter d using (source, job_id)
  where d.resolved_at is null and d.file is null
), kept as (
  update dead_letter set resolved_at = now() where id in (select id from settled where stays)
), dropped as (
  delete from dead_letter where id in (select id from settled where not stays)
)
select count(*)::int as landed from fresh;
