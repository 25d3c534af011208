-- The staged observations whose response has no reading yet. Another process may have been quicker, and a page that
-- was pruned and loaded again still has its reading, even if this capture of it has another time.
-- `offset 0` makes each test one index probe a row, never a hash of the whole table.
with spread as materialized (
  -- Nearly every window is observed within one month, and only the others need a look into every partition.
  select window_start
  from (select distinct source, window_start, date_trunc('month', observed_at) as month from {{staging}}) w
  where exists (
    select from {{table}} o
    where o.source = w.source and o.window_start = w.window_start
      and (o.observed_at < w.month or o.observed_at >= w.month + interval '1 month')
    offset 0
  )
)
select s.* from {{staging}} s
where not exists (
    select from {{table}} o
    where o.source = s.source and o.window_start = s.window_start and o.job_id = s.job_id
      and o.observed_at >= date_trunc('month', s.observed_at)
      and o.observed_at < date_trunc('month', s.observed_at) + interval '1 month'
    offset 0
  )
  and case when s.window_start not in (table spread) then true else not exists (
    select from {{table}} o where o.source = s.source and o.window_start = s.window_start and o.job_id = s.job_id offset 0
  ) end
