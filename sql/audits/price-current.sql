-- price_current gives what DISTINCT ON over all of history gives.
with good as (
  select distinct on (series_id) series_id, source, source_url, observed_at, window_start
  from price_observation where parse_status = 'ok'
  order by series_id, observed_at desc, window_start desc
), expected as (
  select good.*, checked.at
  from good join (select series_id, max(observed_at) as at from price_observation group by series_id) checked using (series_id)
)
select coalesce(e.source, v.source) as source, coalesce(e.source_url, v.source_url) as source_url, series_id,
  e.observed_at as expected_at, v.observed_at as shown_at, v.price_amount::text as shown_amount
from expected e full join price_current v using (series_id)
where (e.observed_at, e.window_start, e.at) is distinct from (v.observed_at, v.window_start, v.last_checked_at)
  -- Two observations may share an instant, and then either is right.
  or not exists (
    select from price_observation o
    where (o.series_id, o.observed_at, o.price_amount, o.currency) = (v.series_id, v.observed_at, v.price_amount, v.currency)
  );
