-- A stored JSON body as jsonb: select raw_json(body, body_codec) ->> 'price' from scrape_raw.
create or replace function raw_json(body bytea, body_codec text) returns jsonb
language plpgsql immutable strict as $$
declare
  mended text;
begin
  if body_codec <> 'identity' then return null; end if;
  begin
    return convert_from(body, 'UTF8')::jsonb;
  exception when data_exception then
    -- jsonb refuses a byte order mark, NUL and half a surrogate pair. Escaped backslashes are respelt first, so that
    -- each backslash that is left begins an escape, and \\u0000 stays.
    mended := replace(replace(ltrim(convert_from(body, 'UTF8'), chr(65279)), '\\', '\u005c'), '\u0000', '');
    -- Whole pairs are hidden behind \\ while the halves are replaced. A lookbehind would take quadratic time.
    mended := regexp_replace(mended, '\\u(d[89ab]..)\\u(d[c-f]..)', '\\\\\1\\\\\2', 'gi');
    return replace(regexp_replace(mended, '\\ud[89a-f]..', chr(65533), 'gi'), '\\', '\u')::jsonb;
  end;
exception when data_exception or program_limit_exceeded then
  return null;
end
$$;

comment on function raw_json is 'The body of a scrape_raw row as jsonb, or null if it is not JSON.';
