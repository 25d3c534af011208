-- Adds observations, and a key for each item or posting that is new. The caller holds the source's lock.
with written as (
  insert into {{table}} {{query}}
  returning {{keyColumns}}
)
insert into {{keyTable}} ({{keyColumns}})
select {{keyColumns}} from written
on conflict do nothing;
