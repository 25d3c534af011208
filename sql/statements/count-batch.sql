-- Adds one batch to a run's counters.
-- $1 the run, $2 fetched, $3 landed, $4 duplicate, $5 errors, $6 credits, $7 skipped so far in all, $8 the time
update scrape_run set
  fetched = fetched + $2, landed = landed + $3, duplicate = duplicate + $4, errors = errors + $5, credits = credits + $6,
  skipped = $7, seen = landed + $3 + duplicate + $4 + errors + $5 + $7, progress_at = $8
where id = $1;
