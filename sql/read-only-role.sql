-- A role for analysts, which can read all of a warehouse and change none of it. It cannot log in: grant it to people.
-- Run it as an administrator, after the first migration. Running it again is harmless.
--   psql "$ADMIN_URL" -v role=analyst -v schema=public -v loader=scrapehouse -f read-only-role.sql
-- loader is the role that scrapehouse connects as.
\set ON_ERROR_STOP on
begin;

select format('create role %I nologin', :'role') where not exists (select from pg_roles where rolname = :'role') \gexec

grant connect on database :"DBNAME" to :"role";
grant usage on schema :"schema" to :"role";
grant select on all tables in schema :"schema" to :"role";

-- A grant on a parent already covers later months that are read through it. This covers what an upgrade adds, and
-- partitions that are read by name, as pg_dump does.
alter default privileges for role :"loader" in schema :"schema" grant select on tables to :"role";

commit;
