-- Closes the dead letters of requests that have landed. `landed` selects their source, job id and window label.
with finished as (
  select d.*
  from ({{landed}}) as landed join dead_letter d using (source, job_id)
  where d.resolved_at is null and d.file is null and d.reason <> 'conflict'
    and coalesce(d.window_label = landed.window_label, true)
), {{close}}
select;
