-- What must be known before anything is created. $1 the schema
select
  current_setting('server_version_num')::int / 10000 as "serverMajor",
  current_setting('server_encoding') as encoding,
  quote_ident(current_user) as role,
  quote_ident(current_database()) as database,
  n.oid is not null as "schemaExists",
  coalesce(has_schema_privilege(n.oid, 'usage'), false) as "mayUse",
  coalesce(
    has_schema_privilege(n.oid, 'create') and has_schema_privilege(n.oid, 'usage'),
    has_database_privilege(current_database(), 'create')
  ) as "mayCreate",
  exists (select from pg_class where relnamespace = n.oid and relname = '_scrapehouse_migration') as "hasHistory"
from (select) as one
left join pg_namespace n on n.nspname = $1;
