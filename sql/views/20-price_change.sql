-- Each ok observation whose amount or currency differs from the ok observation before it. The window is partitioned
-- by every identifying column, so that a filter on any of them is applied before history is sorted.
create or replace view price_change as
select
  source, source_url, market, item_key, ref, title,
  old_amount, price_amount as new_amount,
  case when currency = old_currency then trim_scale(round(price_amount / nullif(old_amount, 0), 6)) end as ratio,
  currency, old_currency, observed_at, old_observed_at, window_start, job_id, extractor_version, series_id
from (
  select
    k.source, k.source_url, k.market, k.item_key, k.series_id,
    o.ref, o.title, o.price_amount, o.currency, o.observed_at, o.window_start, o.job_id, o.extractor_version,
    lag(o.price_amount) over history as old_amount,
    lag(o.currency) over history as old_currency,
    lag(o.observed_at) over history as old_observed_at
  from _price_key k
  join price_observation o using (series_id)
  where o.parse_status = 'ok'
  window history as (
    partition by k.series_id, k.source, k.source_url, k.market, k.item_key
    order by o.observed_at, o.window_start, o.job_id
  )
) steps
where price_amount <> old_amount or currency <> old_currency;

comment on view price_change is 'One row for each move of a price between two ok observations of the same item.';
comment on column price_change.old_amount is 'The amount before the move, in old_currency.';
comment on column price_change.new_amount is 'The amount after the move, in currency.';
comment on column price_change.ratio is 'new_amount / old_amount, to six places. Null if the old amount was 0 or the currency changed.';
comment on column price_change.old_currency is 'The currency before the move.';
comment on column price_change.observed_at is 'When the new amount was first seen.';
comment on column price_change.old_observed_at is 'When the old amount was last seen.';
