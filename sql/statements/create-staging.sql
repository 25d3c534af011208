-- One batch's own staging table. `position` is a row's place in the batch.
create unlogged table {{staging}} (like scrape_raw including defaults including compression, position integer not null);
-- A whole batch is sorted in memory.
set local work_mem = '32MB';
