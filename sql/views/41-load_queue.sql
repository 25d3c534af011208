-- How far typing is behind landing. A source with nothing waiting has no row.
create or replace view load_queue as
select source, sum(pages) as queue_depth, min(landed_at) as oldest_landed_at,
  extract(epoch from now() - min(landed_at))::float8 as lag_seconds
from _untyped
group by source;

comment on view load_queue is 'Pages that have landed and wait to be typed, by source.';
comment on column load_queue.source is 'The source in the configuration.';
comment on column load_queue.queue_depth is 'The number of pages that wait.';
comment on column load_queue.oldest_landed_at is 'When the first of them landed.';
comment on column load_queue.lag_seconds is 'How long it has waited.';
