-- Sets each current observation of a staged response beside its new reading, field by field, into `_pair`.
-- $1 the source
create temporary table _pair on commit drop as
with before as (
  select o.* from {{table}} o
  where o.source = $1 and exists (
    select from {{stage}} s where (s.window_start, s.job_id, s.observed_at) = (o.window_start, o.job_id, o.observed_at)
  )
), after as (
  -- Observations that were pruned since they were staged do not come back.
  select s.* from {{stage}} s
  where exists (
    select from before o where (s.window_start, s.job_id, s.observed_at) = (o.window_start, o.job_id, o.observed_at)
  )
)
select
  window_start, job_id, observed_at,
  coalesce(n.source_url, o.source_url) as url,
  coalesce(n.market, o.market) as market,
  coalesce(n.{{itemColumn}}, o.{{itemColumn}}) as item,
  coalesce(o.parse_status = 'ok', false) as was_ok,
  -- As text, so that 19.9 against 19.90 counts: the rows must equal those of a fresh load.
  o.extractor_version is distinct from n.extractor_version or o::text is distinct from n::text as differs,
  {{ratio}} as ratio,
  (
    select jsonb_agg(jsonb_build_object(
      'field', field, 'before', left(old_value, 200), 'after', left(new_value, 200),
      'outcome', case when old_value is null then 'fixed' when new_value is null then 'broken' else 'changed' end
    ))
    from (
      {{builtInFields}}
      union all
      select key, o.attributes ->> key, n.attributes ->> key, o.attributes -> key = n.attributes -> key
      from jsonb_object_keys(coalesce(o.attributes, '{}') || coalesce(n.attributes, '{}')) as key
    ) as fields (field, old_value, new_value, is_same)
    where (old_value is null) <> (new_value is null) or (old_value is not null and not is_same)
  ) as moves
from before o
full join after n using (window_start, job_id, observed_at, series_id);
