-- The cheapest offer for each of your own product ids, in each market and currency. Ties each get a row.
-- An offer counts only if its last check is recent, gave a price, and did not say that it cannot be bought.
-- With refetch: "changed", widen the interval to more than the source's maxAgeDays.
with offers as (
  select
    ref, market, currency, price_amount, source, source_url, item_key, last_checked_at,
    count(*) over rivals as offers,
    min(price_amount) over rivals as lowest
  from price_current
  where ref is not null
    and last_status = 'ok'
    and last_checked_at > now() - interval '2 days'
    and coalesce(last_availability, '') not in ('OutOfStock', 'SoldOut', 'Discontinued')
  window rivals as (partition by ref, market, currency)
)
select ref, market, currency, price_amount, source, source_url, item_key, last_checked_at, offers
from offers
where price_amount = lowest
order by ref, market, currency, source, source_url, item_key;
