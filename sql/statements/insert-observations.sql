-- Adds observations, and a key for each item or posting that is new, and marks their windows for the drift check.
-- The caller holds the source's lock.
with written as (
  insert into {{table}} {{query}}
  returning {{keyColumns}}, window_start
), uncounted as (
  insert into _uncounted_window (source, window_start)
  select distinct source, window_start from written
  on conflict do nothing
)
insert into {{keyTable}} ({{keyColumns}})
select {{keyColumns}} from written
on conflict do nothing;
