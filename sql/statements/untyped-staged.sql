-- The staged observations whose response has no reading yet. Another process may have been quicker, and a response
-- that was pruned and loaded again still has its reading.
select s.* from {{staging}} s
where not exists (
  select from {{table}} o
  where o.source = s.source and o.window_start = s.window_start and o.job_id = s.job_id and o.observed_at = s.observed_at
  offset 0 -- one index probe a row, never a hash of the whole table
)
