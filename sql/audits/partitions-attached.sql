-- No month is left detached by a killed prune; `scrapehouse prune` mends those that are.
select c.relname as partition
from pg_class c left join pg_inherits i on i.inhrelid = c.oid
where c.relnamespace = (select relnamespace from pg_class where oid = 'scrape_raw'::regclass) and c.relkind = 'r'
  and obj_description(c.oid, 'pg_class') like 'A scrapehouse partition.%' and coalesce(i.inhdetachpending, true);
