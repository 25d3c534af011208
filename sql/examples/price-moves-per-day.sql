-- How many prices rose and fell on each day, and by how much, for each source and market.
-- The day is that of the window, so a run that crosses midnight counts as one night. A change of currency is no move.
select
  (window_start at time zone 'UTC')::date as day, source, market,
  count(*) filter (where new_amount > old_amount) as rises,
  count(*) filter (where new_amount < old_amount) as cuts,
  round(100 * (percentile_cont(0.5) within group (order by ratio)::numeric - 1), 1) as median_percent
from price_change
where currency = old_currency
group by day, source, market
order by day desc, source, market;
