-- Closes the dead letters of requests that have landed. `landed` selects their source, job id and window label.
with settled as (
  -- A letter that holds a paid or successful response stays, as the record of it. A plain failure is no longer news.
  select d.id, d.credits > 0 or coalesce(d.http_status < 300, false) or d.reason = 'invalid_response' as stays
  from ({{landed}}) as landed join dead_letter d using (source, job_id)
  where d.resolved_at is null and d.file is null and d.reason <> 'conflict'
    and coalesce(d.window_label = landed.window_label, true)
), kept as (
  update dead_letter set resolved_at = now() where id in (select id from settled where stays)
)
delete from dead_letter where id in (select id from settled where not stays);
