-- Settles the dead letters of listing pages that have since been read. $1 the source, $2 the market, $3 their URLs
with settled as (
  select id, credits > 0 or coalesce(http_status < 300, false) as stays from dead_letter
  where source = $1 and market = $2 and source_url = any($3) and context ? 'isListing' and resolved_at is null
), kept as (
  update dead_letter set resolved_at = now() where id in (select id from settled where stays)
)
delete from dead_letter where id in (select id from settled where not stays);
