-- How often each field had no value, beside what its healthy windows led us to expect. A market also counts as
-- drifting where only all markets together are conclusive, and it is among those that got worse.
create or replace view field_drift as
select
  t.source, t.market, t.field, t.extractor_version, t.window_start, t.rows, t.missing, t.unparseable,
  t.missing::float8 / t.rows as missing_share,
  t.unparseable::float8 / t.rows as unparseable_share,
  (t.missing + t.unparseable)::float8 / t.rows as null_share,
  own.expected as baseline_share,
  found.since is not null as drifting,
  found.since as drifting_since
from _field_tally t
left join _drift_verdict own
  on (own.source, own.window_start, own.signal, own.field, own.market) = (t.source, t.window_start, 'nulls', t.field, t.market)
left join _drift_verdict pooled
  on (pooled.source, pooled.window_start, pooled.signal, pooled.field, pooled.market) = (t.source, t.window_start, 'nulls', t.field, '*')
cross join lateral (
  select least(own.since, case when own.bad::float8 / own.rows > coalesce(own.expected, 0) + 0.05 then pooled.since end) as since
) found;

comment on view field_drift is 'The share of rows without a value, per source, market, field, extractor version and window.';
comment on column field_drift.source is 'The source in the configuration.';
comment on column field_drift.market is 'The market.';
comment on column field_drift.field is 'The field, as the extractor names it.';
comment on column field_drift.extractor_version is 'The extractor that read these rows.';
comment on column field_drift.window_start is 'The start of the schedule slot, in UTC.';
comment on column field_drift.rows is 'Observations in which the field was looked for.';
comment on column field_drift.missing is 'Those in which the page had no such value.';
comment on column field_drift.unparseable is 'Those in which it had one that could not be read.';
comment on column field_drift.missing_share is 'missing / rows.';
comment on column field_drift.unparseable_share is 'unparseable / rows.';
comment on column field_drift.null_share is 'The two together.';
comment on column field_drift.baseline_share is 'The null_share of the healthy windows before. Null if there were none.';
comment on column field_drift.drifting is 'Whether null_share is higher than chance explains.';
comment on column field_drift.drifting_since is 'The first window of this drift.';
