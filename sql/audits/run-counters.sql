-- A finished run accounts for every page that it saw.
select id, source, window_label, seen, landed, duplicate, errors, skipped, typed
from scrape_run
where status in ('completed', 'interrupted', 'failed')
  and (seen <> landed + duplicate + errors + skipped or typed > landed or least(landed, duplicate, errors, skipped, typed) < 0);
