-- The latest good price of each source, URL, market and item. It walks the keys and takes one step down an index for
-- each, so its cost follows the number of products, not the length of history.
create or replace view price_current as
select
  k.source, k.source_url, k.market, k.item_key, coalesce(latest.ref, good.ref) as ref,
  good.title, good.price_amount, good.currency, good.price_max_amount, good.list_price_amount, good.raw_price,
  good.sku, good.availability, good.observed_at, good.window_start,
  latest.observed_at as last_checked_at, latest.parse_status as last_status, latest.parse_reason as last_reason,
  latest.availability as last_availability,
  good.parse_status, good.parse_reason, good.field_status, good.flags, good.attributes,
  good.job_id, good.extractor_version, k.series_id
from _price_key k
cross join lateral (
  select * from price_observation o
  where o.series_id = k.series_id
  order by o.observed_at desc, o.window_start desc limit 1
) latest
cross join lateral (
  select latest.* where latest.parse_status = 'ok'
  union all
  (
    select * from price_observation o
    where latest.parse_status <> 'ok' and o.series_id = k.series_id and o.parse_status = 'ok'
    order by o.observed_at desc, o.window_start desc limit 1
  )
) good
-- Always true. The planner charges each key for every partition, though it visits one, and would then spend seconds
-- compiling the query (JIT). It takes each of these to keep a third of the keys, which offsets about two years of months.
where octet_length(k.source) >= 0 and octet_length(k.market) >= 0 and octet_length(k.item_key) >= 0;

comment on view price_current is 'The latest ok price of each source, URL, market and item. The price is stale where last_status is not ok.';
comment on column price_current.observed_at is 'When the page with this price was fetched.';
comment on column price_current.last_checked_at is 'When the item was last observed, with or without a price.';
comment on column price_current.last_status is 'The parse_status at last_checked_at. If it is not ok, the price is only the last one known.';
comment on column price_current.last_reason is 'The parse_reason at last_checked_at, such as out_of_stock or gone.';
comment on column price_current.last_availability is 'The availability at last_checked_at.';
