-- One month of nightly prices. Each product is seen every seventh night; one in ten is no longer seen after some month,
-- and one reading in fifty has no price. $1 the month's start, $2 its number from 0, $3 the number of products
insert into price_observation (
  source, source_url, market, observed_at, window_start, parse_status, parse_reason, field_status, field_detail, flags,
  attributes, job_id, extractor_version, series_id, item_key, price_amount, currency, raw_price, title, sku, availability
)
select
  'shop', url, 'us', night + product * interval '1 second', night,
  case when ok then 'ok' else 'missing' end, case when not ok then 'no_match' end,
  '{"title": "ok", "sku": "ok", "availability": "ok"}', '{}', '{}', '{}',
  encode(sha256((url || '|us|' || day || $2)::bytea), 'hex'), 'product-v1', md5(url)::uuid, '',
  case when ok then amount end, case when ok then 'USD' end, case when ok then '$' || amount end,
  'Product ' || product, 'SKU-' || product, 'InStock'
from generate_series(0, 27) day
cross join lateral generate_series(day % 7, $3::int - 1, 7) product
cross join lateral (
  select
    $1::timestamptz + day * interval '24 hours' as night, 'https://shop.example/products/' || product as url,
    hashint4(product * 1000 + $2::int * 28 + day) % 50 <> 0 as ok, round((499 + product + $2::int * 10) / 100.0, 2) as amount
) made
where product % 10 <> 0 or $2::int <= product / 10 % 24;
