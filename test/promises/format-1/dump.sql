-- Format version 1, made by scripts/make-format-dump.mjs. Never edit it.


SET statement_timeout = 0;
SET lock_timeout = 0;
SET idle_in_transaction_session_timeout = 0;
SET client_encoding = 'UTF8';
SET standard_conforming_strings = on;
SELECT pg_catalog.set_config('search_path', '', false);
SET check_function_bodies = false;
SET xmloption = content;
SET client_min_messages = warning;
SET row_security = off;

CREATE FUNCTION public.raw_json(body bytea, body_codec text) RETURNS jsonb
    LANGUAGE plpgsql IMMUTABLE STRICT
    AS $$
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

COMMENT ON FUNCTION public.raw_json(body bytea, body_codec text) IS 'The body of a scrape_raw row as jsonb, or null if it is not JSON.';

SET default_tablespace = '';

SET default_table_access_method = heap;

CREATE TABLE public._accepted_window (
    source text NOT NULL COLLATE pg_catalog."C",
    window_start timestamp with time zone NOT NULL
);

COMMENT ON TABLE public._accepted_window IS 'Internal: windows at which baselines start afresh.';

CREATE TABLE public._assignment (
    queue text NOT NULL,
    task text NOT NULL,
    brief jsonb NOT NULL,
    is_open boolean DEFAULT true NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

COMMENT ON TABLE public._assignment IS 'Private. The distributed runs and replays that workers may join.';

CREATE TABLE public._counted_batch (
    run_id integer NOT NULL,
    batch_id uuid NOT NULL
);

COMMENT ON TABLE public._counted_batch IS 'Internal: the batches that unfinished runs have counted.';

CREATE TABLE public._credit_ledger (
    account text NOT NULL,
    window_label text NOT NULL,
    spent bigint NOT NULL,
    stop_code text,
    stop_message text
);

COMMENT ON TABLE public._credit_ledger IS 'Internal: what each account has spent in each window.';

CREATE TABLE public._delivery (
    token_hash text NOT NULL COLLATE pg_catalog."C",
    source text NOT NULL COLLATE pg_catalog."C",
    job_id text NOT NULL COLLATE pg_catalog."C",
    window_label text NOT NULL,
    window_start timestamp with time zone NOT NULL,
    source_url text NOT NULL,
    market text NOT NULL,
    context jsonb NOT NULL,
    account text NOT NULL,
    credits integer NOT NULL,
    run_id integer NOT NULL,
    state text NOT NULL,
    submitted_at timestamp with time zone DEFAULT now() NOT NULL,
    expires_at timestamp with time zone NOT NULL,
    CONSTRAINT _delivery_state_is_known CHECK ((state = ANY (ARRAY['recorded'::text, 'outstanding'::text, 'refused'::text, 'expired'::text, 'dead'::text, 'landed'::text])))
);

COMMENT ON TABLE public._delivery IS 'Internal: jobs that were submitted to a provider, whose responses come by webhook.';

CREATE TABLE public._drift_verdict (
    source text NOT NULL COLLATE pg_catalog."C",
    window_start timestamp with time zone NOT NULL,
    signal text NOT NULL,
    field text NOT NULL,
    market text NOT NULL,
    rows integer NOT NULL,
    bad integer NOT NULL,
    expected double precision,
    chance double precision,
    since timestamp with time zone,
    baseline jsonb NOT NULL
);

COMMENT ON TABLE public._drift_verdict IS 'Internal: each signal of drift in each window, with its baseline.';

CREATE TABLE public._extractor (
    name text NOT NULL,
    rules_hash text NOT NULL,
    rules text NOT NULL,
    first_used_at timestamp with time zone DEFAULT now() NOT NULL
);

COMMENT ON TABLE public._extractor IS 'Internal: the rules of each extractor at its first use.';

CREATE TABLE public._field_tally (
    source text NOT NULL COLLATE pg_catalog."C",
    window_start timestamp with time zone NOT NULL,
    market text NOT NULL,
    field text NOT NULL,
    is_main boolean NOT NULL,
    extractor_version text NOT NULL,
    rows integer NOT NULL,
    missing integer NOT NULL,
    unparseable integer NOT NULL
);

COMMENT ON TABLE public._field_tally IS 'Internal: the counts behind field_drift.';

CREATE TABLE public._host_pace (
    host text NOT NULL,
    last_request_at timestamp with time zone NOT NULL
);

COMMENT ON TABLE public._host_pace IS 'Private. When any worker last sent a request to each rate-limited host.';

CREATE TABLE public._job_key (
    series_id uuid NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    posting_id text NOT NULL
);

COMMENT ON TABLE public._job_key IS 'Internal: the identities of postings.';

CREATE TABLE public.job_observation (
    source text NOT NULL COLLATE pg_catalog."C",
    source_url text NOT NULL,
    market text NOT NULL,
    observed_at timestamp with time zone NOT NULL,
    window_start timestamp with time zone NOT NULL,
    parse_status text NOT NULL,
    parse_reason text,
    field_status jsonb NOT NULL,
    field_detail jsonb NOT NULL,
    flags text[] NOT NULL,
    attributes jsonb NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    extractor_version text NOT NULL,
    series_id uuid NOT NULL,
    posting_id text NOT NULL,
    title text,
    company text,
    location text,
    description text,
    employment_type text,
    posted_on date,
    raw_posted text,
    salary_min numeric,
    salary_max numeric,
    salary_currency text,
    salary_period text,
    raw_salary text,
    parsed_with_ai boolean NOT NULL,
    CONSTRAINT ok_has_title CHECK (((parse_status <> 'ok'::text) OR (title IS NOT NULL))),
    CONSTRAINT refusal_has_reason CHECK (((parse_status = 'ok'::text) OR (parse_reason IS NOT NULL))),
    CONSTRAINT status_is_known CHECK ((parse_status = ANY (ARRAY['ok'::text, 'missing'::text, 'unparseable'::text])))
)
PARTITION BY RANGE (observed_at);

COMMENT ON TABLE public.job_observation IS 'One reading of each stored page and posting. A replay replaces readings, so there is never a second one.';

COMMENT ON COLUMN public.job_observation.source IS 'The source in the configuration.';

COMMENT ON COLUMN public.job_observation.source_url IS 'The URL as it was asked for.';

COMMENT ON COLUMN public.job_observation.market IS 'An ISO 3166 country, or language and country, in lower case.';

COMMENT ON COLUMN public.job_observation.observed_at IS 'When the page was fetched. The table is partitioned by its month.';

COMMENT ON COLUMN public.job_observation.window_start IS 'The start of the schedule slot, in UTC.';

COMMENT ON COLUMN public.job_observation.parse_status IS 'Of the title: ok, missing (the page has none) or unparseable (it could not be read).';

COMMENT ON COLUMN public.job_observation.parse_reason IS 'Why the status is not ok: no_match, out_of_stock, gone, ambiguous_number, extractor_error and so on.';

COMMENT ON COLUMN public.job_observation.field_status IS 'ok, missing or unparseable for every other field, by name.';

COMMENT ON COLUMN public.job_observation.field_detail IS 'By field: the rule that matched, the raw text, and the reason for a null.';

COMMENT ON COLUMN public.job_observation.flags IS 'Remarks on usable values, such as foreign_currency, range or cleaned_text.';

COMMENT ON COLUMN public.job_observation.attributes IS 'The extractor''s own fields, typed.';

COMMENT ON COLUMN public.job_observation.job_id IS 'The response that this was read from. Join scrape_raw on source, job_id and window_start.';

COMMENT ON COLUMN public.job_observation.extractor_version IS 'The extractor that gave this reading.';

COMMENT ON COLUMN public.job_observation.series_id IS 'A hash of source and posting_id. It is indexed: use it to fetch the history of one posting.';

COMMENT ON COLUMN public.job_observation.posting_id IS 'The board''s id; failing that, the URL without tracking parameters.';

COMMENT ON COLUMN public.job_observation.title IS 'The job''s title.';

COMMENT ON COLUMN public.job_observation.company IS 'The employer.';

COMMENT ON COLUMN public.job_observation.location IS 'The place, as written.';

COMMENT ON COLUMN public.job_observation.description IS 'The text of the posting.';

COMMENT ON COLUMN public.job_observation.employment_type IS 'Full time, part time and so on.';

COMMENT ON COLUMN public.job_observation.posted_on IS 'The date of posting, in the source''s time zone.';

COMMENT ON COLUMN public.job_observation.raw_posted IS 'The text that posted_on was read from.';

COMMENT ON COLUMN public.job_observation.salary_min IS 'The low end of the pay, or its only figure.';

COMMENT ON COLUMN public.job_observation.salary_max IS 'The high end of the pay.';

COMMENT ON COLUMN public.job_observation.salary_currency IS 'ISO 4217.';

COMMENT ON COLUMN public.job_observation.salary_period IS 'hour, day, week, month or year. Null if the page does not say.';

COMMENT ON COLUMN public.job_observation.raw_salary IS 'The text that the salary was read from.';

COMMENT ON COLUMN public.job_observation.parsed_with_ai IS 'Whether a language model pointed to any of the values.';

CREATE TABLE public._job_observation_2026_12 (
    source text NOT NULL COLLATE pg_catalog."C",
    source_url text NOT NULL,
    market text NOT NULL,
    observed_at timestamp with time zone NOT NULL,
    window_start timestamp with time zone NOT NULL,
    parse_status text NOT NULL,
    parse_reason text,
    field_status jsonb NOT NULL,
    field_detail jsonb NOT NULL,
    flags text[] NOT NULL,
    attributes jsonb NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    extractor_version text NOT NULL,
    series_id uuid NOT NULL,
    posting_id text NOT NULL,
    title text,
    company text,
    location text,
    description text,
    employment_type text,
    posted_on date,
    raw_posted text,
    salary_min numeric,
    salary_max numeric,
    salary_currency text,
    salary_period text,
    raw_salary text,
    parsed_with_ai boolean NOT NULL,
    CONSTRAINT ok_has_title CHECK (((parse_status <> 'ok'::text) OR (title IS NOT NULL))),
    CONSTRAINT refusal_has_reason CHECK (((parse_status = 'ok'::text) OR (parse_reason IS NOT NULL))),
    CONSTRAINT status_is_known CHECK ((parse_status = ANY (ARRAY['ok'::text, 'missing'::text, 'unparseable'::text])))
);

COMMENT ON TABLE public._job_observation_2026_12 IS 'A scrapehouse partition. Query its parent.';

CREATE TABLE public._job_span (
    series_id uuid NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    market text NOT NULL COLLATE pg_catalog."C",
    board text NOT NULL COLLATE pg_catalog."C",
    first_seen_at timestamp with time zone NOT NULL,
    last_seen_at timestamp with time zone NOT NULL,
    source_url text NOT NULL,
    is_listed boolean NOT NULL,
    CONSTRAINT span_ends_after_it_begins CHECK ((first_seen_at <= last_seen_at))
);

COMMENT ON TABLE public._job_span IS 'Internal: unbroken spans of sightings.';

CREATE TABLE public.listing_pass (
    id bigint NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    market text NOT NULL COLLATE pg_catalog."C",
    board text NOT NULL COLLATE pg_catalog."C",
    run_id integer NOT NULL,
    started_at timestamp with time zone NOT NULL,
    outcome text NOT NULL,
    reason text,
    seen integer NOT NULL,
    absent integer NOT NULL,
    CONSTRAINT outcome_is_known CHECK ((outcome = ANY (ARRAY['complete'::text, 'held'::text, 'incomplete'::text])))
);

COMMENT ON TABLE public.listing_pass IS 'One walk through the listing of a source, market and board. Only a complete one closes postings.';

COMMENT ON COLUMN public.listing_pass.id IS 'Rises with time.';

COMMENT ON COLUMN public.listing_pass.source IS 'The source in the configuration.';

COMMENT ON COLUMN public.listing_pass.market IS 'The market.';

COMMENT ON COLUMN public.listing_pass.board IS 'The company, in a source that lists many. Empty for the source as a whole.';

COMMENT ON COLUMN public.listing_pass.run_id IS 'The scrape_run that made it. A resumed run makes a new pass.';

COMMENT ON COLUMN public.listing_pass.started_at IS 'When it began. All that it showed counts as seen then.';

COMMENT ON COLUMN public.listing_pass.outcome IS 'complete, held (it ended, but looks broken) or incomplete.';

COMMENT ON COLUMN public.listing_pass.reason IS 'Why it is not complete.';

COMMENT ON COLUMN public.listing_pass.seen IS 'The distinct postings that it showed.';

COMMENT ON COLUMN public.listing_pass.absent IS 'The open postings that it lacked. 0 if it is incomplete.';

CREATE VIEW public._job_span_state AS
 SELECT s.series_id,
    s.source,
    s.market,
    s.board,
    s.first_seen_at,
    s.last_seen_at,
    s.source_url,
    s.is_listed,
    LEAST(delisted.at, stale.at) AS closed_at,
        CASE LEAST(delisted.at, stale.at)
            WHEN delisted.at THEN 'delisted'::text
            WHEN stale.at THEN 'stale'::text
            ELSE NULL::text
        END AS closed_reason
   FROM ((public._job_span s
     CROSS JOIN LATERAL ( SELECT min(p.started_at) AS at
           FROM public.listing_pass p
          WHERE (((p.source = s.source) AND (p.market = s.market) AND (p.board = s.board)) AND (p.outcome = 'complete'::text) AND (p.started_at > s.last_seen_at))) delisted)
     CROSS JOIN LATERAL ( SELECT
                CASE
                    WHEN ((s.last_seen_at + '1440:00:00'::interval) <= now()) THEN (s.last_seen_at + '1440:00:00'::interval)
                    ELSE NULL::timestamp with time zone
                END AS at) stale);

COMMENT ON VIEW public._job_span_state IS 'Internal: spans of sightings, and what ended them.';

COMMENT ON COLUMN public._job_span_state.source IS 'The source in the configuration.';

COMMENT ON COLUMN public._job_span_state.market IS 'The market.';

COMMENT ON COLUMN public._job_span_state.board IS 'The company, in a source that lists many. Empty for the source as a whole.';

CREATE TABLE public._model_answer (
    source text NOT NULL COLLATE pg_catalog."C",
    text_hash text NOT NULL COLLATE pg_catalog."C",
    quotes jsonb NOT NULL,
    model text NOT NULL,
    answered_at timestamp with time zone DEFAULT now() NOT NULL
);

COMMENT ON TABLE public._model_answer IS 'Internal: what a language model quoted from a page, by the hash of the page''s text.';

CREATE TABLE public._model_budget (
    source text NOT NULL COLLATE pg_catalog."C",
    window_label text NOT NULL,
    calls integer NOT NULL
);

COMMENT ON TABLE public._model_budget IS 'Internal: the calls that each source has made to its language model in each window.';

CREATE TABLE public._outbox (
    id integer NOT NULL,
    text text NOT NULL
);

COMMENT ON TABLE public._outbox IS 'Internal: alerts that wait to be delivered.';

ALTER TABLE public._outbox ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public._outbox_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public._page_version (
    page_id uuid NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    window_start timestamp with time zone NOT NULL,
    version text,
    etag text,
    last_modified text
);

COMMENT ON TABLE public._page_version IS 'Internal: by what each page was known when it last landed.';

CREATE TABLE public._price_key (
    series_id uuid NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    source_url text NOT NULL,
    market text NOT NULL,
    item_key text NOT NULL
);

COMMENT ON TABLE public._price_key IS 'Internal: the identities that price_current walks.';

CREATE TABLE public.price_observation (
    source text NOT NULL COLLATE pg_catalog."C",
    source_url text NOT NULL,
    market text NOT NULL,
    observed_at timestamp with time zone NOT NULL,
    window_start timestamp with time zone NOT NULL,
    parse_status text NOT NULL,
    parse_reason text,
    field_status jsonb NOT NULL,
    field_detail jsonb NOT NULL,
    flags text[] NOT NULL,
    attributes jsonb NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    extractor_version text NOT NULL,
    series_id uuid NOT NULL,
    item_key text NOT NULL,
    ref text,
    price_amount numeric,
    currency text,
    raw_price text,
    price_max_amount numeric,
    list_price_amount numeric,
    title text,
    sku text,
    availability text,
    CONSTRAINT ok_has_amount_and_currency CHECK (((parse_status <> 'ok'::text) OR ((price_amount IS NOT NULL) AND (currency IS NOT NULL)))),
    CONSTRAINT refusal_has_no_amount CHECK (((parse_status = 'ok'::text) OR (price_amount IS NULL))),
    CONSTRAINT refusal_has_reason CHECK (((parse_status = 'ok'::text) OR (parse_reason IS NOT NULL))),
    CONSTRAINT status_is_known CHECK ((parse_status = ANY (ARRAY['ok'::text, 'missing'::text, 'unparseable'::text])))
)
PARTITION BY RANGE (observed_at);

COMMENT ON TABLE public.price_observation IS 'One reading of each stored page and item. A replay replaces readings, so there is never a second one.';

COMMENT ON COLUMN public.price_observation.source IS 'The source in the configuration.';

COMMENT ON COLUMN public.price_observation.source_url IS 'The URL as it was asked for.';

COMMENT ON COLUMN public.price_observation.market IS 'An ISO 3166 country, or language and country, in lower case.';

COMMENT ON COLUMN public.price_observation.observed_at IS 'When the page was fetched. The table is partitioned by its month.';

COMMENT ON COLUMN public.price_observation.window_start IS 'The start of the schedule slot, in UTC.';

COMMENT ON COLUMN public.price_observation.parse_status IS 'Of the price: ok, missing (the page has none) or unparseable (it has one that could not be read).';

COMMENT ON COLUMN public.price_observation.parse_reason IS 'Why the status is not ok: no_match, out_of_stock, gone, ambiguous_number, extractor_error and so on.';

COMMENT ON COLUMN public.price_observation.field_status IS 'ok, missing or unparseable for every other field, by name.';

COMMENT ON COLUMN public.price_observation.field_detail IS 'By field: the rule that matched, the raw text, and the reason for a null.';

COMMENT ON COLUMN public.price_observation.flags IS 'Remarks on usable values, such as foreign_currency, range or cleaned_text.';

COMMENT ON COLUMN public.price_observation.attributes IS 'The extractor''s own fields, typed.';

COMMENT ON COLUMN public.price_observation.job_id IS 'The response that this was read from. Join scrape_raw on source, job_id and window_start.';

COMMENT ON COLUMN public.price_observation.extractor_version IS 'The extractor that gave this reading.';

COMMENT ON COLUMN public.price_observation.series_id IS 'A hash of source, URL, market and item. It is indexed: use it to fetch the history of one item.';

COMMENT ON COLUMN public.price_observation.item_key IS 'Tells apart the items of one page. Empty for a page with one.';

COMMENT ON COLUMN public.price_observation.ref IS 'Your own product id, from the URL list.';

COMMENT ON COLUMN public.price_observation.price_amount IS 'Exact, and the low end of a range. Null unless parse_status is ok.';

COMMENT ON COLUMN public.price_observation.currency IS 'ISO 4217. Always set when parse_status is ok.';

COMMENT ON COLUMN public.price_observation.raw_price IS 'The text that the price was read from.';

COMMENT ON COLUMN public.price_observation.price_max_amount IS 'The high end of a range.';

COMMENT ON COLUMN public.price_observation.list_price_amount IS 'The struck-out or recommended price.';

COMMENT ON COLUMN public.price_observation.title IS 'The product''s name.';

COMMENT ON COLUMN public.price_observation.sku IS 'The shop''s article number.';

COMMENT ON COLUMN public.price_observation.availability IS 'A schema.org word: InStock, OutOfStock, PreOrder and so on.';

CREATE TABLE public._price_observation_2026_02 (
    source text NOT NULL COLLATE pg_catalog."C",
    source_url text NOT NULL,
    market text NOT NULL,
    observed_at timestamp with time zone NOT NULL,
    window_start timestamp with time zone NOT NULL,
    parse_status text NOT NULL,
    parse_reason text,
    field_status jsonb NOT NULL,
    field_detail jsonb NOT NULL,
    flags text[] NOT NULL,
    attributes jsonb NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    extractor_version text NOT NULL,
    series_id uuid NOT NULL,
    item_key text NOT NULL,
    ref text,
    price_amount numeric,
    currency text,
    raw_price text,
    price_max_amount numeric,
    list_price_amount numeric,
    title text,
    sku text,
    availability text,
    CONSTRAINT ok_has_amount_and_currency CHECK (((parse_status <> 'ok'::text) OR ((price_amount IS NOT NULL) AND (currency IS NOT NULL)))),
    CONSTRAINT refusal_has_no_amount CHECK (((parse_status = 'ok'::text) OR (price_amount IS NULL))),
    CONSTRAINT refusal_has_reason CHECK (((parse_status = 'ok'::text) OR (parse_reason IS NOT NULL))),
    CONSTRAINT status_is_known CHECK ((parse_status = ANY (ARRAY['ok'::text, 'missing'::text, 'unparseable'::text])))
);

COMMENT ON TABLE public._price_observation_2026_02 IS 'A scrapehouse partition. Query its parent.';

CREATE TABLE public._price_observation_2026_03 (
    source text NOT NULL COLLATE pg_catalog."C",
    source_url text NOT NULL,
    market text NOT NULL,
    observed_at timestamp with time zone NOT NULL,
    window_start timestamp with time zone NOT NULL,
    parse_status text NOT NULL,
    parse_reason text,
    field_status jsonb NOT NULL,
    field_detail jsonb NOT NULL,
    flags text[] NOT NULL,
    attributes jsonb NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    extractor_version text NOT NULL,
    series_id uuid NOT NULL,
    item_key text NOT NULL,
    ref text,
    price_amount numeric,
    currency text,
    raw_price text,
    price_max_amount numeric,
    list_price_amount numeric,
    title text,
    sku text,
    availability text,
    CONSTRAINT ok_has_amount_and_currency CHECK (((parse_status <> 'ok'::text) OR ((price_amount IS NOT NULL) AND (currency IS NOT NULL)))),
    CONSTRAINT refusal_has_no_amount CHECK (((parse_status = 'ok'::text) OR (price_amount IS NULL))),
    CONSTRAINT refusal_has_reason CHECK (((parse_status = 'ok'::text) OR (parse_reason IS NOT NULL))),
    CONSTRAINT status_is_known CHECK ((parse_status = ANY (ARRAY['ok'::text, 'missing'::text, 'unparseable'::text])))
);

COMMENT ON TABLE public._price_observation_2026_03 IS 'A scrapehouse partition. Query its parent.';

CREATE TABLE public._replaced (
    replay_id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    window_start timestamp with time zone NOT NULL,
    job_id text NOT NULL COLLATE pg_catalog."C",
    observations jsonb NOT NULL
);

COMMENT ON TABLE public._replaced IS 'Internal: observations kept for undo.';

CREATE TABLE public._replay (
    id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    extractors text[] NOT NULL,
    since text,
    until text,
    forced boolean NOT NULL,
    rewritten integer NOT NULL,
    diff jsonb NOT NULL,
    applied_at timestamp with time zone NOT NULL,
    typed_through timestamp with time zone NOT NULL,
    undone_at timestamp with time zone,
    expired_at timestamp with time zone
);

COMMENT ON TABLE public._replay IS 'Internal: applied replays.';

ALTER TABLE public._replay ALTER COLUMN id ADD GENERATED BY DEFAULT AS IDENTITY (
    SEQUENCE NAME public._replay_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.scrape_raw (
    source text NOT NULL COLLATE pg_catalog."C",
    job_id text NOT NULL COLLATE pg_catalog."C",
    window_label text NOT NULL,
    window_start timestamp with time zone NOT NULL,
    role text NOT NULL,
    source_url text NOT NULL,
    market text NOT NULL,
    fetched_at timestamp with time zone NOT NULL,
    http_status smallint NOT NULL,
    content_type text,
    body bytea NOT NULL,
    body_codec text NOT NULL,
    body_hash text NOT NULL,
    body_bytes integer NOT NULL,
    context jsonb NOT NULL,
    credits integer NOT NULL,
    extractor_version text,
    run_id integer,
    landed_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT role_is_page_or_listing CHECK ((role = ANY (ARRAY['page'::text, 'listing'::text])))
)
PARTITION BY RANGE (window_start);

COMMENT ON TABLE public.scrape_raw IS 'Every landed response, kept as received. One row per source, job_id and window.';

COMMENT ON COLUMN public.scrape_raw.source IS 'The source in the configuration.';

COMMENT ON COLUMN public.scrape_raw.job_id IS 'Hex SHA-256 of url|market|window, or the id that a backfill record gave.';

COMMENT ON COLUMN public.scrape_raw.window_label IS 'The schedule slot: a UTC day (2026-03-01) or hour (2026-03-01T14).';

COMMENT ON COLUMN public.scrape_raw.window_start IS 'The start of that slot. The table is partitioned by its month.';

COMMENT ON COLUMN public.scrape_raw.role IS 'page, which is typed, or listing, which is kept as evidence.';

COMMENT ON COLUMN public.scrape_raw.source_url IS 'The URL as it was asked for.';

COMMENT ON COLUMN public.scrape_raw.market IS 'An ISO 3166 country, or language and country, in lower case.';

COMMENT ON COLUMN public.scrape_raw.fetched_at IS 'When the response arrived, by the fetcher''s clock.';

COMMENT ON COLUMN public.scrape_raw.http_status IS 'The site''s status code.';

COMMENT ON COLUMN public.scrape_raw.content_type IS 'The Content-Type header, as sent.';

COMMENT ON COLUMN public.scrape_raw.body IS 'The bytes, encoded as body_codec says. Read JSON with raw_json(body, body_codec), and anything with scrapehouse explain --body.';

COMMENT ON COLUMN public.scrape_raw.body_codec IS 'identity or brotli.';

COMMENT ON COLUMN public.scrape_raw.body_hash IS 'Hex SHA-256 of the bytes as received, after HTTP decompression.';

COMMENT ON COLUMN public.scrape_raw.body_bytes IS 'Their length.';

COMMENT ON COLUMN public.scrape_raw.context IS 'What else was known: the final URL, the ref, the posting''s id, the listing row''s fields.';

COMMENT ON COLUMN public.scrape_raw.credits IS 'What the provider charged.';

COMMENT ON COLUMN public.scrape_raw.extractor_version IS 'The extractor in force when it landed. Observations say which one read it.';

COMMENT ON COLUMN public.scrape_raw.run_id IS 'The scrape_run that fetched it. Null for a backfill.';

COMMENT ON COLUMN public.scrape_raw.landed_at IS 'When it was stored.';

CREATE TABLE public._scrape_raw_2026_02 (
    source text NOT NULL COLLATE pg_catalog."C",
    job_id text NOT NULL COLLATE pg_catalog."C",
    window_label text NOT NULL,
    window_start timestamp with time zone NOT NULL,
    role text NOT NULL,
    source_url text NOT NULL,
    market text NOT NULL,
    fetched_at timestamp with time zone NOT NULL,
    http_status smallint NOT NULL,
    content_type text,
    body bytea NOT NULL,
    body_codec text NOT NULL,
    body_hash text NOT NULL,
    body_bytes integer NOT NULL,
    context jsonb NOT NULL,
    credits integer NOT NULL,
    extractor_version text,
    run_id integer,
    landed_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT role_is_page_or_listing CHECK ((role = ANY (ARRAY['page'::text, 'listing'::text])))
);

COMMENT ON TABLE public._scrape_raw_2026_02 IS 'A scrapehouse partition. Query its parent.';

CREATE TABLE public._scrape_raw_2026_03 (
    source text NOT NULL COLLATE pg_catalog."C",
    job_id text NOT NULL COLLATE pg_catalog."C",
    window_label text NOT NULL,
    window_start timestamp with time zone NOT NULL,
    role text NOT NULL,
    source_url text NOT NULL,
    market text NOT NULL,
    fetched_at timestamp with time zone NOT NULL,
    http_status smallint NOT NULL,
    content_type text,
    body bytea NOT NULL,
    body_codec text NOT NULL,
    body_hash text NOT NULL,
    body_bytes integer NOT NULL,
    context jsonb NOT NULL,
    credits integer NOT NULL,
    extractor_version text,
    run_id integer,
    landed_at timestamp with time zone DEFAULT now() NOT NULL,
    CONSTRAINT role_is_page_or_listing CHECK ((role = ANY (ARRAY['page'::text, 'listing'::text])))
);

COMMENT ON TABLE public._scrape_raw_2026_03 IS 'A scrapehouse partition. Query its parent.';

CREATE TABLE public._scrapehouse_migration (
    name text NOT NULL,
    kind text NOT NULL,
    hash text NOT NULL,
    applied_at timestamp with time zone DEFAULT now() NOT NULL
);

COMMENT ON TABLE public._scrapehouse_migration IS 'Internal: the migrations and views that scrapehouse has installed.';

CREATE TABLE public._stored_chunk (
    queue text NOT NULL,
    chunk integer NOT NULL,
    tally jsonb
);

COMMENT ON TABLE public._stored_chunk IS 'Private. The chunks that workers have typed or staged, while their queue lasts.';

CREATE TABLE public._uncounted_window (
    source text NOT NULL COLLATE pg_catalog."C",
    window_start timestamp with time zone NOT NULL
);

COMMENT ON TABLE public._uncounted_window IS 'Internal: windows that the drift check has yet to count.';

CREATE TABLE public._untyped (
    id bigint NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    month timestamp with time zone NOT NULL,
    job_ids text[] NOT NULL,
    window_starts timestamp with time zone[] NOT NULL,
    pages integer NOT NULL,
    body_bytes bigint NOT NULL,
    run_id integer,
    landed_at timestamp with time zone DEFAULT now() NOT NULL
);
ALTER TABLE ONLY public._untyped ALTER COLUMN job_ids SET STORAGE EXTERNAL;

COMMENT ON TABLE public._untyped IS 'Internal: landed pages that wait to be typed.';

ALTER TABLE public._untyped ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public._untyped_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public._worker (
    name text NOT NULL,
    concurrency integer NOT NULL,
    answers jsonb NOT NULL,
    expires_at timestamp with time zone NOT NULL
);

COMMENT ON TABLE public._worker IS 'Private. The worker processes, and what each takes or refuses.';

CREATE TABLE public.dead_letter (
    id bigint NOT NULL,
    fingerprint uuid NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    job_id text COLLATE pg_catalog."C",
    window_label text,
    source_url text,
    market text,
    reason text NOT NULL,
    detail text NOT NULL,
    file text,
    line integer,
    fetched_at timestamp with time zone,
    http_status smallint,
    content_type text,
    body bytea,
    context jsonb NOT NULL,
    credits integer NOT NULL,
    run_id integer,
    failed_at timestamp with time zone DEFAULT now() NOT NULL,
    resolved_at timestamp with time zone
);

COMMENT ON TABLE public.dead_letter IS 'An input that could not land, with its body or line if it had one.';

COMMENT ON COLUMN public.dead_letter.id IS 'Names the letter in commands.';

COMMENT ON COLUMN public.dead_letter.fingerprint IS 'Keeps the same failure from being listed twice.';

COMMENT ON COLUMN public.dead_letter.source IS 'The source in the configuration.';

COMMENT ON COLUMN public.dead_letter.job_id IS 'The id under which it would have landed.';

COMMENT ON COLUMN public.dead_letter.window_label IS 'The schedule slot.';

COMMENT ON COLUMN public.dead_letter.source_url IS 'The URL as it was asked for.';

COMMENT ON COLUMN public.dead_letter.market IS 'An ISO 3166 country, or language and country, in lower case.';

COMMENT ON COLUMN public.dead_letter.reason IS 'A word to group by, such as timeout, http_503 or invalid_json.';

COMMENT ON COLUMN public.dead_letter.detail IS 'The cause, in a sentence.';

COMMENT ON COLUMN public.dead_letter.file IS 'The file that held the record.';

COMMENT ON COLUMN public.dead_letter.line IS 'Its line there.';

COMMENT ON COLUMN public.dead_letter.fetched_at IS 'When the response arrived.';

COMMENT ON COLUMN public.dead_letter.http_status IS 'The status code, if there was a response.';

COMMENT ON COLUMN public.dead_letter.content_type IS 'The Content-Type header, as sent.';

COMMENT ON COLUMN public.dead_letter.body IS 'The response''s bytes, or the record''s text. Never compressed.';

COMMENT ON COLUMN public.dead_letter.context IS 'As in scrape_raw.';

COMMENT ON COLUMN public.dead_letter.credits IS 'Credits spent on it, and so wasted.';

COMMENT ON COLUMN public.dead_letter.run_id IS 'The scrape_run that last tried it.';

COMMENT ON COLUMN public.dead_letter.failed_at IS 'When it last failed.';

COMMENT ON COLUMN public.dead_letter.resolved_at IS 'Set when the page landed after all. Only letters that hold a paid or successful response are kept then.';

ALTER TABLE public.dead_letter ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.dead_letter_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE VIEW public.field_drift AS
 SELECT t.source,
    t.market,
    t.field,
    t.extractor_version,
    t.window_start,
    t.rows,
    t.missing,
    t.unparseable,
    ((t.missing)::double precision / (t.rows)::double precision) AS missing_share,
    ((t.unparseable)::double precision / (t.rows)::double precision) AS unparseable_share,
    (((t.missing + t.unparseable))::double precision / (t.rows)::double precision) AS null_share,
    own.expected AS baseline_share,
    (found.since IS NOT NULL) AS drifting,
    found.since AS drifting_since
   FROM (((public._field_tally t
     LEFT JOIN public._drift_verdict own ON (((own.source = t.source) AND (own.window_start = t.window_start) AND (own.signal = 'nulls'::text) AND (own.field = t.field) AND (own.market = t.market))))
     LEFT JOIN public._drift_verdict pooled ON (((pooled.source = t.source) AND (pooled.window_start = t.window_start) AND (pooled.signal = 'nulls'::text) AND (pooled.field = t.field) AND (pooled.market = '*'::text))))
     CROSS JOIN LATERAL ( SELECT LEAST(own.since,
                CASE
                    WHEN (((own.bad)::double precision / (own.rows)::double precision) > (COALESCE(own.expected, (0)::double precision) + (0.05)::double precision)) THEN pooled.since
                    ELSE NULL::timestamp with time zone
                END) AS since) found);

COMMENT ON VIEW public.field_drift IS 'The share of rows without a value, per source, market, field, extractor version and window.';

COMMENT ON COLUMN public.field_drift.source IS 'The source in the configuration.';

COMMENT ON COLUMN public.field_drift.market IS 'The market.';

COMMENT ON COLUMN public.field_drift.field IS 'The field, as the extractor names it.';

COMMENT ON COLUMN public.field_drift.extractor_version IS 'The extractor that read these rows.';

COMMENT ON COLUMN public.field_drift.window_start IS 'The start of the schedule slot, in UTC.';

COMMENT ON COLUMN public.field_drift.rows IS 'Observations in which the field was looked for.';

COMMENT ON COLUMN public.field_drift.missing IS 'Those in which the page had no such value.';

COMMENT ON COLUMN public.field_drift.unparseable IS 'Those in which it had one that could not be read.';

COMMENT ON COLUMN public.field_drift.missing_share IS 'missing / rows.';

COMMENT ON COLUMN public.field_drift.unparseable_share IS 'unparseable / rows.';

COMMENT ON COLUMN public.field_drift.null_share IS 'The two together.';

COMMENT ON COLUMN public.field_drift.baseline_share IS 'The null_share of the healthy windows before. Null if there were none.';

COMMENT ON COLUMN public.field_drift.drifting IS 'Whether null_share is higher than chance explains.';

COMMENT ON COLUMN public.field_drift.drifting_since IS 'The first window of this drift.';

CREATE VIEW public.job_episode AS
 SELECT k.source,
    k.posting_id,
    s.market,
    s.source_url,
    s.first_seen_at,
    s.last_seen_at,
    (LEAST(s.closed_at, gone.at) IS NULL) AS active,
    LEAST(s.closed_at, gone.at) AS closed_at,
        CASE
            WHEN (gone.at < COALESCE(s.closed_at, 'infinity'::timestamp with time zone)) THEN 'gone'::text
            ELSE s.closed_reason
        END AS closed_reason,
    ((NOT (EXISTS ( SELECT
           FROM public.listing_pass p
          WHERE (((p.source = s.source) AND (p.market = s.market) AND (p.board = s.board)) AND (p.outcome = 'complete'::text) AND (p.started_at < s.first_seen_at))))) AND ((EXISTS ( SELECT
           FROM public.listing_pass p
          WHERE ((p.source = s.source) AND (p.market = s.market) AND (p.board = s.board) AND (p.started_at = s.first_seen_at)))) OR (date_trunc('day'::text, s.first_seen_at, 'UTC'::text) <= ( SELECT min(_job_span.first_seen_at) AS min
           FROM public._job_span
          WHERE (_job_span.source = s.source))))) AS present_at_first_run,
    k.series_id
   FROM ((((public._job_key k
     JOIN public._job_span_state s ON ((s.series_id = k.series_id)))
     CROSS JOIN LATERAL ( SELECT COALESCE(min(n.first_seen_at), 'infinity'::timestamp with time zone) AS at
           FROM public._job_span n
          WHERE ((n.series_id = s.series_id) AND (n.market = s.market) AND (n.first_seen_at > s.first_seen_at))) next_span)
     LEFT JOIN LATERAL ( SELECT o.parse_reason
           FROM public.job_observation o
          WHERE ((o.series_id = s.series_id) AND (o.market = s.market) AND (o.observed_at < next_span.at))
          ORDER BY o.observed_at DESC, o.window_start DESC
         LIMIT 1) latest ON (true))
     CROSS JOIN LATERAL ( SELECT
                CASE
                    WHEN (latest.parse_reason = 'gone'::text) THEN GREATEST(s.first_seen_at, ( SELECT min(o.observed_at) AS min
                       FROM public.job_observation o
                      WHERE ((o.series_id = s.series_id) AND (o.market = s.market) AND (o.observed_at < next_span.at) AND (o.observed_at > COALESCE(( SELECT max(alive.observed_at) AS max
                               FROM public.job_observation alive
                              WHERE ((alive.series_id = s.series_id) AND (alive.market = s.market) AND (alive.observed_at < next_span.at) AND (alive.parse_reason IS DISTINCT FROM 'gone'::text))), '-infinity'::timestamp with time zone)))))
                    ELSE NULL::timestamp with time zone
                END AS at
         OFFSET 0) gone)
  WHERE ((s.is_listed OR (EXISTS ( SELECT
           FROM public.job_observation o
          WHERE (o.series_id = s.series_id)))) AND (octet_length(k.source) >= 0) AND (octet_length(k.posting_id) >= 0) AND (octet_length((k.series_id)::text) >= 0));

COMMENT ON VIEW public.job_episode IS 'One row for each unbroken span in which a posting was listed in a market.';

COMMENT ON COLUMN public.job_episode.source IS 'The source in the configuration.';

COMMENT ON COLUMN public.job_episode.posting_id IS 'The board''s id; failing that, the URL without tracking parameters.';

COMMENT ON COLUMN public.job_episode.market IS 'The market in which it was listed.';

COMMENT ON COLUMN public.job_episode.source_url IS 'The URL under which it was last seen.';

COMMENT ON COLUMN public.job_episode.first_seen_at IS 'The start of the first pass that listed it, or when its first page was fetched.';

COMMENT ON COLUMN public.job_episode.last_seen_at IS 'The same, for the last.';

COMMENT ON COLUMN public.job_episode.active IS 'Whether there is no evidence that it has closed.';

COMMENT ON COLUMN public.job_episode.closed_at IS 'When that evidence arose. The posting really closed between last_seen_at and then.';

COMMENT ON COLUMN public.job_episode.closed_reason IS 'delisted (a complete pass lacked it), stale (60 days unseen) or gone (its page says so).';

COMMENT ON COLUMN public.job_episode.present_at_first_run IS 'It was there when watching began, so its true start is unknown.';

COMMENT ON COLUMN public.job_episode.series_id IS 'A hash of source and posting_id, by which job_observation is indexed.';

CREATE VIEW public.job_current AS
 SELECT k.source,
    k.posting_id,
    life.source_url,
    COALESCE(good.market, life.market) AS market,
    good.title,
    good.company,
    good.location,
    good.employment_type,
    good.posted_on,
    good.raw_posted,
    good.salary_min,
    good.salary_max,
    good.salary_currency,
    good.salary_period,
    good.raw_salary,
    good.description,
    life.active,
    life.first_seen_at,
    life.last_seen_at,
        CASE
            WHEN (NOT life.active) THEN life.closed_at
            ELSE NULL::timestamp with time zone
        END AS closed_at,
        CASE
            WHEN (NOT life.active) THEN life.closed_reason
            ELSE NULL::text
        END AS closed_reason,
    good.observed_at,
    good.window_start,
    good.parse_status,
    good.parse_reason,
    good.field_status,
    good.flags,
    good.attributes,
    good.parsed_with_ai,
    good.job_id,
    good.extractor_version,
    k.series_id
   FROM ((public._job_key k
     CROSS JOIN LATERAL ( SELECT bool_or(e.active) AS active,
            min(e.first_seen_at) AS first_seen_at,
            max(e.last_seen_at) AS last_seen_at,
            max(e.closed_at) AS closed_at,
            (array_agg(e.closed_reason ORDER BY e.closed_at DESC, e.market))[1] AS closed_reason,
            (array_agg(e.source_url ORDER BY e.last_seen_at DESC, e.market))[1] AS source_url,
            (array_agg(e.market ORDER BY e.last_seen_at DESC, e.market))[1] AS market
           FROM public.job_episode e
          WHERE (e.series_id = k.series_id)
         HAVING (count(*) > 0)) life)
     LEFT JOIN LATERAL ( SELECT o.source,
            o.source_url,
            o.market,
            o.observed_at,
            o.window_start,
            o.parse_status,
            o.parse_reason,
            o.field_status,
            o.field_detail,
            o.flags,
            o.attributes,
            o.job_id,
            o.extractor_version,
            o.series_id,
            o.posting_id,
            o.title,
            o.company,
            o.location,
            o.description,
            o.employment_type,
            o.posted_on,
            o.raw_posted,
            o.salary_min,
            o.salary_max,
            o.salary_currency,
            o.salary_period,
            o.raw_salary,
            o.parsed_with_ai
           FROM public.job_observation o
          WHERE ((o.series_id = k.series_id) AND (o.parse_status = 'ok'::text))
          ORDER BY o.observed_at DESC, o.window_start DESC
         LIMIT 1) good ON (true))
  WHERE ((octet_length(k.source) >= 0) AND (octet_length(k.posting_id) >= 0) AND (octet_length((k.series_id)::text) >= 0));

COMMENT ON VIEW public.job_current IS 'One row for each posting that has been seen, with its latest ok reading. Without one, its values are null.';

COMMENT ON COLUMN public.job_current.source IS 'The source in the configuration.';

COMMENT ON COLUMN public.job_current.posting_id IS 'The board''s id; failing that, the URL without tracking parameters.';

COMMENT ON COLUMN public.job_current.source_url IS 'The URL under which it was last seen.';

COMMENT ON COLUMN public.job_current.market IS 'The market in which it was listed.';

COMMENT ON COLUMN public.job_current.title IS 'The job''s title.';

COMMENT ON COLUMN public.job_current.company IS 'The employer.';

COMMENT ON COLUMN public.job_current.location IS 'The place, as written.';

COMMENT ON COLUMN public.job_current.employment_type IS 'Full time, part time and so on.';

COMMENT ON COLUMN public.job_current.posted_on IS 'The date of posting, in the source''s time zone.';

COMMENT ON COLUMN public.job_current.raw_posted IS 'The text that posted_on was read from.';

COMMENT ON COLUMN public.job_current.salary_min IS 'The low end of the pay, or its only figure.';

COMMENT ON COLUMN public.job_current.salary_max IS 'The high end of the pay.';

COMMENT ON COLUMN public.job_current.salary_currency IS 'ISO 4217.';

COMMENT ON COLUMN public.job_current.salary_period IS 'hour, day, week, month or year. Null if the page does not say.';

COMMENT ON COLUMN public.job_current.raw_salary IS 'The text that the salary was read from.';

COMMENT ON COLUMN public.job_current.description IS 'The text of the posting.';

COMMENT ON COLUMN public.job_current.active IS 'Whether there is no evidence that it has closed.';

COMMENT ON COLUMN public.job_current.first_seen_at IS 'When it was first seen, in any episode.';

COMMENT ON COLUMN public.job_current.last_seen_at IS 'When it was last seen.';

COMMENT ON COLUMN public.job_current.closed_at IS 'When that evidence arose. The posting really closed between last_seen_at and then.';

COMMENT ON COLUMN public.job_current.closed_reason IS 'delisted (a complete pass lacked it), stale (60 days unseen) or gone (its page says so).';

COMMENT ON COLUMN public.job_current.observed_at IS 'When the page with these values was fetched.';

COMMENT ON COLUMN public.job_current.window_start IS 'The start of the schedule slot, in UTC.';

COMMENT ON COLUMN public.job_current.parse_status IS 'Of the title: ok, missing (the page has none) or unparseable (it could not be read).';

COMMENT ON COLUMN public.job_current.parse_reason IS 'Why the status is not ok: no_match, out_of_stock, gone, ambiguous_number, extractor_error and so on.';

COMMENT ON COLUMN public.job_current.field_status IS 'ok, missing or unparseable for every other field, by name.';

COMMENT ON COLUMN public.job_current.flags IS 'Remarks on usable values, such as foreign_currency, range or cleaned_text.';

COMMENT ON COLUMN public.job_current.attributes IS 'The extractor''s own fields, typed.';

COMMENT ON COLUMN public.job_current.parsed_with_ai IS 'Whether a language model pointed to any of the values.';

COMMENT ON COLUMN public.job_current.job_id IS 'The response that this was read from. Join scrape_raw on source, job_id and window_start.';

COMMENT ON COLUMN public.job_current.extractor_version IS 'The extractor that gave this reading.';

COMMENT ON COLUMN public.job_current.series_id IS 'A hash of source and posting_id, by which job_observation is indexed.';

ALTER TABLE public.listing_pass ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.listing_pass_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE VIEW public.load_queue AS
 SELECT _untyped.source,
    sum(_untyped.pages) AS queue_depth,
    min(_untyped.landed_at) AS oldest_landed_at,
    (EXTRACT(epoch FROM (now() - min(_untyped.landed_at))))::double precision AS lag_seconds
   FROM public._untyped
  GROUP BY _untyped.source;

COMMENT ON VIEW public.load_queue IS 'Pages that have landed and wait to be typed, by source.';

COMMENT ON COLUMN public.load_queue.source IS 'The source in the configuration.';

COMMENT ON COLUMN public.load_queue.queue_depth IS 'The number of pages that wait.';

COMMENT ON COLUMN public.load_queue.oldest_landed_at IS 'When the first of them landed.';

COMMENT ON COLUMN public.load_queue.lag_seconds IS 'How long it has waited.';

CREATE VIEW public.price_change AS
 SELECT steps.source,
    steps.source_url,
    steps.market,
    steps.item_key,
    steps.ref,
    steps.title,
    steps.old_amount,
    steps.price_amount AS new_amount,
        CASE
            WHEN (steps.currency = steps.old_currency) THEN trim_scale(round((steps.price_amount / NULLIF(steps.old_amount, (0)::numeric)), 6))
            ELSE NULL::numeric
        END AS ratio,
    steps.currency,
    steps.old_currency,
    steps.observed_at,
    steps.old_observed_at,
    steps.window_start,
    steps.job_id,
    steps.extractor_version,
    steps.series_id
   FROM ( SELECT k.source,
            k.source_url,
            k.market,
            k.item_key,
            k.series_id,
            o.ref,
            o.title,
            o.price_amount,
            o.currency,
            o.observed_at,
            o.window_start,
            o.job_id,
            o.extractor_version,
            lag(o.price_amount) OVER history AS old_amount,
            lag(o.currency) OVER history AS old_currency,
            lag(o.observed_at) OVER history AS old_observed_at
           FROM (public._price_key k
             JOIN public.price_observation o USING (series_id))
          WHERE (o.parse_status = 'ok'::text)
          WINDOW history AS (PARTITION BY k.series_id, k.source, k.source_url, k.market, k.item_key ORDER BY o.observed_at, o.window_start, o.job_id)) steps
  WHERE ((steps.price_amount <> steps.old_amount) OR (steps.currency <> steps.old_currency));

COMMENT ON VIEW public.price_change IS 'One row for each move of a price between two ok observations of the same item.';

COMMENT ON COLUMN public.price_change.source IS 'The source in the configuration.';

COMMENT ON COLUMN public.price_change.source_url IS 'The URL as it was asked for.';

COMMENT ON COLUMN public.price_change.market IS 'An ISO 3166 country, or language and country, in lower case.';

COMMENT ON COLUMN public.price_change.item_key IS 'Tells apart the items of one page. Empty for a page with one.';

COMMENT ON COLUMN public.price_change.ref IS 'Your own product id, from the URL list.';

COMMENT ON COLUMN public.price_change.title IS 'The product''s name.';

COMMENT ON COLUMN public.price_change.old_amount IS 'The amount before the move, in old_currency.';

COMMENT ON COLUMN public.price_change.new_amount IS 'The amount after the move, in currency.';

COMMENT ON COLUMN public.price_change.ratio IS 'new_amount / old_amount, to six places. Null if the old amount was 0 or the currency changed.';

COMMENT ON COLUMN public.price_change.currency IS 'ISO 4217. Always set when parse_status is ok.';

COMMENT ON COLUMN public.price_change.old_currency IS 'The currency before the move.';

COMMENT ON COLUMN public.price_change.observed_at IS 'When the new amount was first seen.';

COMMENT ON COLUMN public.price_change.old_observed_at IS 'When the old amount was last seen.';

COMMENT ON COLUMN public.price_change.window_start IS 'The start of the schedule slot, in UTC.';

COMMENT ON COLUMN public.price_change.job_id IS 'The response that this was read from. Join scrape_raw on source, job_id and window_start.';

COMMENT ON COLUMN public.price_change.extractor_version IS 'The extractor that gave this reading.';

COMMENT ON COLUMN public.price_change.series_id IS 'A hash of source, URL, market and item. It is indexed: use it to fetch the history of one item.';

CREATE VIEW public.price_current AS
 SELECT k.source,
    k.source_url,
    k.market,
    k.item_key,
    COALESCE(latest.ref, good.ref) AS ref,
    good.title,
    good.price_amount,
    good.currency,
    good.price_max_amount,
    good.list_price_amount,
    good.raw_price,
    good.sku,
    good.availability,
    good.observed_at,
    good.window_start,
    latest.observed_at AS last_checked_at,
    latest.parse_status AS last_status,
    latest.parse_reason AS last_reason,
    latest.availability AS last_availability,
    good.parse_status,
    good.parse_reason,
    good.field_status,
    good.flags,
    good.attributes,
    good.job_id,
    good.extractor_version,
    k.series_id
   FROM ((public._price_key k
     CROSS JOIN LATERAL ( SELECT o.source,
            o.source_url,
            o.market,
            o.observed_at,
            o.window_start,
            o.parse_status,
            o.parse_reason,
            o.field_status,
            o.field_detail,
            o.flags,
            o.attributes,
            o.job_id,
            o.extractor_version,
            o.series_id,
            o.item_key,
            o.ref,
            o.price_amount,
            o.currency,
            o.raw_price,
            o.price_max_amount,
            o.list_price_amount,
            o.title,
            o.sku,
            o.availability
           FROM public.price_observation o
          WHERE (o.series_id = k.series_id)
          ORDER BY o.observed_at DESC, o.window_start DESC
         LIMIT 1) latest)
     CROSS JOIN LATERAL ( SELECT latest.source,
            latest.source_url,
            latest.market,
            latest.observed_at,
            latest.window_start,
            latest.parse_status,
            latest.parse_reason,
            latest.field_status,
            latest.field_detail,
            latest.flags,
            latest.attributes,
            latest.job_id,
            latest.extractor_version,
            latest.series_id,
            latest.item_key,
            latest.ref,
            latest.price_amount,
            latest.currency,
            latest.raw_price,
            latest.price_max_amount,
            latest.list_price_amount,
            latest.title,
            latest.sku,
            latest.availability
          WHERE (latest.parse_status = 'ok'::text)
        UNION ALL
        ( SELECT o.source,
            o.source_url,
            o.market,
            o.observed_at,
            o.window_start,
            o.parse_status,
            o.parse_reason,
            o.field_status,
            o.field_detail,
            o.flags,
            o.attributes,
            o.job_id,
            o.extractor_version,
            o.series_id,
            o.item_key,
            o.ref,
            o.price_amount,
            o.currency,
            o.raw_price,
            o.price_max_amount,
            o.list_price_amount,
            o.title,
            o.sku,
            o.availability
           FROM public.price_observation o
          WHERE ((latest.parse_status <> 'ok'::text) AND (o.series_id = k.series_id) AND (o.parse_status = 'ok'::text))
          ORDER BY o.observed_at DESC, o.window_start DESC
         LIMIT 1)) good)
  WHERE ((octet_length(k.source) >= 0) AND (octet_length(k.market) >= 0) AND (octet_length(k.item_key) >= 0));

COMMENT ON VIEW public.price_current IS 'The latest ok price of each source, URL, market and item. The price is stale where last_status is not ok.';

COMMENT ON COLUMN public.price_current.source IS 'The source in the configuration.';

COMMENT ON COLUMN public.price_current.source_url IS 'The URL as it was asked for.';

COMMENT ON COLUMN public.price_current.market IS 'An ISO 3166 country, or language and country, in lower case.';

COMMENT ON COLUMN public.price_current.item_key IS 'Tells apart the items of one page. Empty for a page with one.';

COMMENT ON COLUMN public.price_current.ref IS 'Your own product id, from the URL list.';

COMMENT ON COLUMN public.price_current.title IS 'The product''s name.';

COMMENT ON COLUMN public.price_current.price_amount IS 'Exact, and the low end of a range. Null unless parse_status is ok.';

COMMENT ON COLUMN public.price_current.currency IS 'ISO 4217. Always set when parse_status is ok.';

COMMENT ON COLUMN public.price_current.price_max_amount IS 'The high end of a range.';

COMMENT ON COLUMN public.price_current.list_price_amount IS 'The struck-out or recommended price.';

COMMENT ON COLUMN public.price_current.raw_price IS 'The text that the price was read from.';

COMMENT ON COLUMN public.price_current.sku IS 'The shop''s article number.';

COMMENT ON COLUMN public.price_current.availability IS 'A schema.org word: InStock, OutOfStock, PreOrder and so on.';

COMMENT ON COLUMN public.price_current.observed_at IS 'When the page with this price was fetched.';

COMMENT ON COLUMN public.price_current.window_start IS 'The start of the schedule slot, in UTC.';

COMMENT ON COLUMN public.price_current.last_checked_at IS 'When the item was last observed, with or without a price.';

COMMENT ON COLUMN public.price_current.last_status IS 'The parse_status at last_checked_at. If it is not ok, the price is only the last one known.';

COMMENT ON COLUMN public.price_current.last_reason IS 'The parse_reason at last_checked_at, such as out_of_stock or gone.';

COMMENT ON COLUMN public.price_current.last_availability IS 'The availability at last_checked_at.';

COMMENT ON COLUMN public.price_current.parse_status IS 'Of the price: ok, missing (the page has none) or unparseable (it has one that could not be read).';

COMMENT ON COLUMN public.price_current.parse_reason IS 'Why the status is not ok: no_match, out_of_stock, gone, ambiguous_number, extractor_error and so on.';

COMMENT ON COLUMN public.price_current.field_status IS 'ok, missing or unparseable for every other field, by name.';

COMMENT ON COLUMN public.price_current.flags IS 'Remarks on usable values, such as foreign_currency, range or cleaned_text.';

COMMENT ON COLUMN public.price_current.attributes IS 'The extractor''s own fields, typed.';

COMMENT ON COLUMN public.price_current.job_id IS 'The response that this was read from. Join scrape_raw on source, job_id and window_start.';

COMMENT ON COLUMN public.price_current.extractor_version IS 'The extractor that gave this reading.';

COMMENT ON COLUMN public.price_current.series_id IS 'A hash of source, URL, market and item. It is indexed: use it to fetch the history of one item.';

CREATE TABLE public.scrape_alert (
    id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    kind text NOT NULL,
    topic text NOT NULL,
    message text NOT NULL,
    opened_at timestamp with time zone DEFAULT now() NOT NULL,
    cleared_at timestamp with time zone
);

COMMENT ON TABLE public.scrape_alert IS 'Something that a person was told to look at. It is open while cleared_at is null.';

COMMENT ON COLUMN public.scrape_alert.id IS 'Rises with time.';

COMMENT ON COLUMN public.scrape_alert.source IS 'The source in the configuration.';

COMMENT ON COLUMN public.scrape_alert.kind IS 'The check that raised it, such as drift.';

COMMENT ON COLUMN public.scrape_alert.topic IS 'What it is about. A topic has one open alert at a time.';

COMMENT ON COLUMN public.scrape_alert.message IS 'What was said, with sample URLs and the next command.';

COMMENT ON COLUMN public.scrape_alert.opened_at IS 'When it was first found.';

COMMENT ON COLUMN public.scrape_alert.cleared_at IS 'When it was first found to be over.';

ALTER TABLE public.scrape_alert ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.scrape_alert_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE TABLE public.scrape_run (
    id integer NOT NULL,
    source text NOT NULL COLLATE pg_catalog."C",
    window_label text NOT NULL,
    window_start timestamp with time zone NOT NULL,
    status text NOT NULL,
    limited boolean DEFAULT false NOT NULL,
    started_at timestamp with time zone NOT NULL,
    progress_at timestamp with time zone NOT NULL,
    finished_at timestamp with time zone,
    seen integer DEFAULT 0 NOT NULL,
    fetched integer DEFAULT 0 NOT NULL,
    landed integer DEFAULT 0 NOT NULL,
    duplicate integer DEFAULT 0 NOT NULL,
    skipped integer DEFAULT 0 NOT NULL,
    unchanged integer DEFAULT 0 NOT NULL,
    errors integer DEFAULT 0 NOT NULL,
    typed integer DEFAULT 0 NOT NULL,
    new integer DEFAULT 0 NOT NULL,
    reopened integer DEFAULT 0 NOT NULL,
    closed integer DEFAULT 0 NOT NULL,
    credits integer DEFAULT 0 NOT NULL,
    credits_wasted integer DEFAULT 0 NOT NULL,
    credits_saved integer DEFAULT 0 NOT NULL,
    load_lag_ms integer DEFAULT 0 NOT NULL,
    error text,
    CONSTRAINT status_is_known CHECK ((status = ANY (ARRAY['running'::text, 'completed'::text, 'interrupted'::text, 'failed'::text, 'abandoned'::text])))
);

COMMENT ON TABLE public.scrape_run IS 'One logical run of a source. A resumed run keeps its row. seen = landed + duplicate + skipped + errors once it has ended.';

COMMENT ON COLUMN public.scrape_run.id IS 'Rises with time.';

COMMENT ON COLUMN public.scrape_run.source IS 'The source in the configuration.';

COMMENT ON COLUMN public.scrape_run.window_label IS 'The schedule slot. A run keeps it across midnight.';

COMMENT ON COLUMN public.scrape_run.window_start IS 'The start of the schedule slot, in UTC.';

COMMENT ON COLUMN public.scrape_run.status IS 'running, completed, interrupted, failed or abandoned. A killed run says running until it is resumed.';

COMMENT ON COLUMN public.scrape_run.limited IS 'Whether it was given --limit.';

COMMENT ON COLUMN public.scrape_run.started_at IS 'When it first started.';

COMMENT ON COLUMN public.scrape_run.progress_at IS 'When it last stored anything.';

COMMENT ON COLUMN public.scrape_run.finished_at IS 'When it ended.';

COMMENT ON COLUMN public.scrape_run.seen IS 'Pages that were due. One that is delivered by webhook is counted when it calls back or expires.';

COMMENT ON COLUMN public.scrape_run.fetched IS 'Responses received.';

COMMENT ON COLUMN public.scrape_run.landed IS 'Responses stored.';

COMMENT ON COLUMN public.scrape_run.duplicate IS 'Responses that another loader had stored first.';

COMMENT ON COLUMN public.scrape_run.skipped IS 'Pages that needed no request.';

COMMENT ON COLUMN public.scrape_run.unchanged IS 'Those of the skipped pages that were known not to have changed.';

COMMENT ON COLUMN public.scrape_run.errors IS 'Pages that went to dead_letter.';

COMMENT ON COLUMN public.scrape_run.typed IS 'Its landed pages that have been typed.';

COMMENT ON COLUMN public.scrape_run.new IS 'Postings seen for the first time.';

COMMENT ON COLUMN public.scrape_run.reopened IS 'Postings that were listed again after they had been delisted or stale.';

COMMENT ON COLUMN public.scrape_run.closed IS 'Postings that it found closed.';

COMMENT ON COLUMN public.scrape_run.credits IS 'What it cost.';

COMMENT ON COLUMN public.scrape_run.credits_wasted IS 'The part of credits that bought a block page or an error.';

COMMENT ON COLUMN public.scrape_run.credits_saved IS 'What the unchanged pages would have cost.';

COMMENT ON COLUMN public.scrape_run.load_lag_ms IS 'The longest that a response waited between arriving and being stored.';

COMMENT ON COLUMN public.scrape_run.error IS 'Why it failed.';

ALTER TABLE public.scrape_run ALTER COLUMN id ADD GENERATED ALWAYS AS IDENTITY (
    SEQUENCE NAME public.scrape_run_id_seq
    START WITH 1
    INCREMENT BY 1
    NO MINVALUE
    NO MAXVALUE
    CACHE 1
);

CREATE VIEW public.source_cost AS
 SELECT r.source,
    r.window_label,
    r.window_start,
    r.runs,
    r.fetched,
    r.landed,
    r.duplicate,
    r.unchanged,
    r.credits,
    r.credits_wasted,
    r.credits_saved,
    COALESCE(t.ok_rows, (0)::bigint) AS ok_rows,
    trim_scale(round(((r.credits)::numeric / (NULLIF(t.ok_rows, 0))::numeric), 4)) AS credits_per_ok_row,
    r.load_lag_ms
   FROM (( SELECT scrape_run.source,
            scrape_run.window_label,
            scrape_run.window_start,
            count(*) AS runs,
            sum(scrape_run.fetched) AS fetched,
            sum(scrape_run.landed) AS landed,
            sum(scrape_run.duplicate) AS duplicate,
            max(scrape_run.unchanged) AS unchanged,
            sum(scrape_run.credits) AS credits,
            sum(scrape_run.credits_wasted) AS credits_wasted,
            max(scrape_run.credits_saved) AS credits_saved,
            max(scrape_run.load_lag_ms) AS load_lag_ms
           FROM public.scrape_run
          GROUP BY scrape_run.source, scrape_run.window_label, scrape_run.window_start) r
     CROSS JOIN LATERAL ( SELECT sum(((_field_tally.rows - _field_tally.missing) - _field_tally.unparseable)) AS ok_rows
           FROM public._field_tally
          WHERE ((_field_tally.source = r.source) AND (_field_tally.window_start = r.window_start) AND _field_tally.is_main)) t);

COMMENT ON VIEW public.source_cost IS 'What the runs of a source fetched, landed and cost, by window.';

COMMENT ON COLUMN public.source_cost.source IS 'The source in the configuration.';

COMMENT ON COLUMN public.source_cost.window_label IS 'The schedule slot. A run keeps it across midnight.';

COMMENT ON COLUMN public.source_cost.window_start IS 'The start of the schedule slot, in UTC.';

COMMENT ON COLUMN public.source_cost.runs IS 'The number of runs in this window.';

COMMENT ON COLUMN public.source_cost.fetched IS 'Responses received.';

COMMENT ON COLUMN public.source_cost.landed IS 'Responses stored.';

COMMENT ON COLUMN public.source_cost.duplicate IS 'Responses that another loader had stored first.';

COMMENT ON COLUMN public.source_cost.unchanged IS 'Those of the skipped pages that were known not to have changed.';

COMMENT ON COLUMN public.source_cost.credits IS 'What it cost.';

COMMENT ON COLUMN public.source_cost.credits_wasted IS 'The part of credits that bought a block page or an error.';

COMMENT ON COLUMN public.source_cost.credits_saved IS 'What the unchanged pages would have cost.';

COMMENT ON COLUMN public.source_cost.ok_rows IS 'Observations of this window whose parse_status is ok.';

COMMENT ON COLUMN public.source_cost.credits_per_ok_row IS 'credits / ok_rows. It jumps when a selector breaks or a site blocks.';

COMMENT ON COLUMN public.source_cost.load_lag_ms IS 'The longest that a response waited between arriving and being stored.';

ALTER TABLE ONLY public.job_observation ATTACH PARTITION public._job_observation_2026_12 FOR VALUES FROM ('2026-12-01 00:00:00+00') TO ('2027-01-01 00:00:00+00');

ALTER TABLE ONLY public.price_observation ATTACH PARTITION public._price_observation_2026_02 FOR VALUES FROM ('2026-02-01 00:00:00+00') TO ('2026-03-01 00:00:00+00');

ALTER TABLE ONLY public.price_observation ATTACH PARTITION public._price_observation_2026_03 FOR VALUES FROM ('2026-03-01 00:00:00+00') TO ('2026-04-01 00:00:00+00');

ALTER TABLE ONLY public.scrape_raw ATTACH PARTITION public._scrape_raw_2026_02 FOR VALUES FROM ('2026-02-01 00:00:00+00') TO ('2026-03-01 00:00:00+00');

ALTER TABLE ONLY public.scrape_raw ATTACH PARTITION public._scrape_raw_2026_03 FOR VALUES FROM ('2026-03-01 00:00:00+00') TO ('2026-04-01 00:00:00+00');

COPY public._accepted_window (source, window_start) FROM stdin;
\.

COPY public._assignment (queue, task, brief, is_open, expires_at) FROM stdin;
\.

COPY public._counted_batch (run_id, batch_id) FROM stdin;
\.

COPY public._credit_ledger (account, window_label, spent, stop_code, stop_message) FROM stdin;
\.

COPY public._delivery (token_hash, source, job_id, window_label, window_start, source_url, market, context, account, credits, run_id, state, submitted_at, expires_at) FROM stdin;
\.

COPY public._drift_verdict (source, window_start, signal, field, market, rows, bad, expected, chance, since, baseline) FROM stdin;
jobs	2026-03-01 00:00:00+00	nulls	salary	us	3	0	\N	\N	\N	{"bad": 0, "rows": 3, "scatter": 0, "windows": 1}
jobs	2026-03-01 00:00:00+00	nulls	salary	*	3	0	\N	\N	\N	{"bad": 0, "rows": 3, "scatter": 0, "windows": 1}
jobs	2026-03-01 00:00:00+00	nulls	title	us	3	0	\N	\N	\N	{"bad": 0, "rows": 3, "scatter": 0, "windows": 1}
jobs	2026-03-01 00:00:00+00	nulls	title	*	3	0	\N	\N	\N	{"bad": 0, "rows": 3, "scatter": 0, "windows": 1}
jobs	2026-03-01 00:00:00+00	same_value	title	us	3	1	\N	\N	\N	{"bad": 1, "rows": 3, "scatter": 0, "windows": 1}
jobs	2026-03-01 00:00:00+00	same_value	title	*	3	1	\N	\N	\N	{"bad": 1, "rows": 3, "scatter": 0, "windows": 1}
jobs	2026-03-02 00:00:00+00	nulls	salary	us	3	0	0	1	\N	{"bad": 0, "rows": 5.7, "scatter": 0, "windows": 1.9}
jobs	2026-03-02 00:00:00+00	nulls	salary	*	3	0	0	1	\N	{"bad": 0, "rows": 5.7, "scatter": 0, "windows": 1.9}
jobs	2026-03-02 00:00:00+00	nulls	title	us	3	0	0	1	\N	{"bad": 0, "rows": 5.7, "scatter": 0, "windows": 1.9}
jobs	2026-03-02 00:00:00+00	nulls	title	*	3	0	0	1	\N	{"bad": 0, "rows": 5.7, "scatter": 0, "windows": 1.9}
jobs	2026-03-02 00:00:00+00	scale	salary	*	2	0	0.0025	1	\N	{"bad": 0.45, "rows": 182, "scatter": -0.0012530937500000003, "windows": 1.9}
jobs	2026-03-02 00:00:00+00	currency	salary	*	2	0	0.0025	1	\N	{"bad": 0.45, "rows": 182, "scatter": -0.0012530937500000003, "windows": 1.9}
jobs	2026-03-02 00:00:00+00	same_value	title	us	3	1	0.3333333333333333	0.671874999658201	\N	{"bad": 1.9, "rows": 5.7, "scatter": -0.14814814814814814, "windows": 1.9}
jobs	2026-03-02 00:00:00+00	same_value	title	*	3	1	0.3333333333333333	0.671874999658201	\N	{"bad": 1.9, "rows": 5.7, "scatter": -0.14814814814814814, "windows": 1.9}
shop	2026-02-28 00:00:00+00	nulls	price	de	1	0	\N	\N	\N	{"bad": 0, "rows": 1, "scatter": 0, "windows": 1}
shop	2026-02-28 00:00:00+00	nulls	price	us	1	0	\N	\N	\N	{"bad": 0, "rows": 1, "scatter": 0, "windows": 1}
shop	2026-02-28 00:00:00+00	nulls	price	*	2	0	\N	\N	\N	{"bad": 0, "rows": 2, "scatter": 0, "windows": 1}
shop	2026-02-28 00:00:00+00	nulls	title	de	1	0	\N	\N	\N	{"bad": 0, "rows": 1, "scatter": 0, "windows": 1}
shop	2026-02-28 00:00:00+00	nulls	title	us	1	0	\N	\N	\N	{"bad": 0, "rows": 1, "scatter": 0, "windows": 1}
shop	2026-02-28 00:00:00+00	nulls	title	*	2	0	\N	\N	\N	{"bad": 0, "rows": 2, "scatter": 0, "windows": 1}
shop	2026-02-28 00:00:00+00	row_count	price	*	2	0	\N	\N	\N	{"bad": 0, "rows": 2, "scatter": 0, "windows": 1}
shop	2026-02-28 00:00:00+00	same_value	price	de	1	1	\N	\N	\N	{"bad": 1, "rows": 1, "scatter": 0, "windows": 1}
shop	2026-02-28 00:00:00+00	same_value	price	us	1	1	\N	\N	\N	{"bad": 1, "rows": 1, "scatter": 0, "windows": 1}
shop	2026-02-28 00:00:00+00	same_value	price	*	2	2	\N	\N	\N	{"bad": 2, "rows": 2, "scatter": 0, "windows": 1}
shop	2026-03-01 00:00:00+00	nulls	price	de	1	0	0	1	\N	{"bad": 0, "rows": 1.9, "scatter": 0, "windows": 1.9}
shop	2026-03-01 00:00:00+00	nulls	price	*	1	0	0	1	\N	{"bad": 0, "rows": 2.8, "scatter": 0, "windows": 1.9}
shop	2026-03-01 00:00:00+00	nulls	title	de	1	0	0	1	\N	{"bad": 0, "rows": 1.9, "scatter": 0, "windows": 1.9}
shop	2026-03-01 00:00:00+00	nulls	title	*	1	0	0	1	\N	{"bad": 0, "rows": 2.8, "scatter": 0, "windows": 1.9}
shop	2026-03-01 00:00:00+00	row_count	price	*	1	0	2	0.40600585013276325	\N	{"bad": 0, "rows": 2.8, "scatter": 2, "windows": 1.9}
shop	2026-03-01 00:00:00+00	scale	price	*	1	0	0.0025	1	\N	{"bad": 0.45, "rows": 181, "scatter": -0.00249996875, "windows": 1.9}
shop	2026-03-01 00:00:00+00	currency	price	*	1	0	0.0025	1	\N	{"bad": 0.45, "rows": 181, "scatter": -0.00249996875, "windows": 1.9}
shop	2026-03-01 00:00:00+00	same_value	price	de	1	1	1	0.7500000007812545	\N	{"bad": 1.9, "rows": 1.9, "scatter": 0, "windows": 1.9}
shop	2026-03-01 00:00:00+00	same_value	price	*	1	1	1	0.8333333342013939	\N	{"bad": 2.8, "rows": 2.8, "scatter": 0, "windows": 1.9}
\.

COPY public._extractor (name, rules_hash, rules, first_used_at) FROM stdin;
product-v1	c7e3cc883094936fdc63706a842d168ce0f7a363ff96055f1f21b75ea0d8a091	{"fields":{"price":".price","title":"h1"},"kind":"price"}	2026-12-25 08:05:35.537802+00
posting-v1	5e1dba23eee227ac31082764fe247294a31c37123e77faca53c836c7a5605ce1	{"fields":{"salary":".pay","title":"h1"},"kind":"job"}	2026-12-25 08:05:37.061051+00
product-v2	1b443109d870e721d365a8b87c3e59ca8281c66862b35748f5506855d2624486	{"fields":{"price":[".amount",".price"],"title":"h1"},"kind":"price"}	2026-12-25 08:05:37.927236+00
\.

COPY public._field_tally (source, window_start, market, field, is_main, extractor_version, rows, missing, unparseable) FROM stdin;
jobs	2026-03-01 00:00:00+00	us	salary	f	posting-v1	3	0	0
jobs	2026-03-01 00:00:00+00	us	title	t	posting-v1	3	0	0
jobs	2026-03-02 00:00:00+00	us	title	t	posting-v1	3	0	0
jobs	2026-03-02 00:00:00+00	us	salary	f	posting-v1	3	0	0
shop	2026-02-28 00:00:00+00	us	price	t	product-v2	1	0	0
shop	2026-03-01 00:00:00+00	de	price	t	product-v2	1	0	0
shop	2026-02-28 00:00:00+00	us	title	f	product-v2	1	0	0
shop	2026-02-28 00:00:00+00	de	title	f	product-v2	1	0	0
shop	2026-03-01 00:00:00+00	de	title	f	product-v2	1	0	0
shop	2026-02-28 00:00:00+00	de	price	t	product-v2	1	0	0
\.

COPY public._host_pace (host, last_request_at) FROM stdin;
\.

COPY public._job_key (series_id, source, posting_id) FROM stdin;
1806e29b-493a-cc5b-9de5-b7741b550743	jobs	3
2b77fafa-136d-08b8-f1ef-3a69428d71ec	jobs	1
80917207-008c-1903-68bb-7fdec69abc51	jobs	2
07b9f0ee-ec8d-75a4-262c-92151cd34e44	jobs	4
\.

COPY public._job_observation_2026_12 (source, source_url, market, observed_at, window_start, parse_status, parse_reason, field_status, field_detail, flags, attributes, job_id, extractor_version, series_id, posting_id, title, company, location, description, employment_type, posted_on, raw_posted, salary_min, salary_max, salary_currency, salary_period, raw_salary, parsed_with_ai) FROM stdin;
jobs	http://127.0.0.1:41067/job/3	us	2026-12-25 08:05:35.962+00	2026-03-01 00:00:00+00	ok	\N	{"salary": "ok"}	{"title": {"rule": "h1"}, "salary": {"rule": ".pay"}}	{}	{}	c95d44a9c0cef4d179d1dfc07a7d80ecf167d55fa82fa8881f96b2e2beaa1294	posting-v1	1806e29b-493a-cc5b-9de5-b7741b550743	3	Baker 3	\N	\N	\N	\N	\N	\N	23	\N	USD	hour	$23 an hour	f
jobs	http://127.0.0.1:41067/job/1	us	2026-12-25 08:05:35.918+00	2026-03-01 00:00:00+00	ok	\N	{"salary": "ok"}	{"title": {"rule": "h1"}, "salary": {"rule": ".pay"}}	{}	{}	05f3187d57d2b5b1cdc1c72b92d0d7544e3754ec11c5466954512266f56619b1	posting-v1	2b77fafa-136d-08b8-f1ef-3a69428d71ec	1	Baker 1	\N	\N	\N	\N	\N	\N	21	\N	USD	hour	$21 an hour	f
jobs	http://127.0.0.1:41067/job/2	us	2026-12-25 08:05:35.942+00	2026-03-01 00:00:00+00	ok	\N	{"salary": "ok"}	{"title": {"rule": "h1"}, "salary": {"rule": ".pay"}}	{}	{}	fe6e1dc749811056900b82dfd316e308171654d1a93a7e8b380c405fac433b6e	posting-v1	80917207-008c-1903-68bb-7fdec69abc51	2	Baker 2	\N	\N	\N	\N	\N	\N	22	\N	USD	hour	$22 an hour	f
jobs	http://127.0.0.1:41067/job/4	us	2026-12-25 08:05:37.314+00	2026-03-02 00:00:00+00	ok	\N	{"salary": "ok"}	{"title": {"rule": "h1"}, "salary": {"rule": ".pay"}}	{}	{}	b79d578f18cc55479f70a3a4a74cd626db42080f4878ce1d0b209cb10fe20500	posting-v1	07b9f0ee-ec8d-75a4-262c-92151cd34e44	4	Baker 4	\N	\N	\N	\N	\N	\N	24	\N	USD	hour	$24 an hour	f
jobs	http://127.0.0.1:41067/job/2	us	2026-12-25 08:05:37.295+00	2026-03-02 00:00:00+00	ok	\N	{"salary": "ok"}	{"title": {"rule": "h1"}, "salary": {"rule": ".pay"}}	{}	{}	de2399ae0e3e4d50293fc82da28ee594f8f9bd1a9e98388ba265cd72f2122561	posting-v1	80917207-008c-1903-68bb-7fdec69abc51	2	Baker 2	\N	\N	\N	\N	\N	\N	22	\N	USD	hour	$22 an hour	f
jobs	http://127.0.0.1:41067/job/1	us	2026-12-25 08:05:37.282+00	2026-03-02 00:00:00+00	ok	\N	{"salary": "ok"}	{"title": {"rule": "h1"}, "salary": {"rule": ".pay"}}	{}	{}	de0054232a92d1da99167f11671debf8e8bd26a9666151fc462282fb764661f5	posting-v1	2b77fafa-136d-08b8-f1ef-3a69428d71ec	1	Baker 1	\N	\N	\N	\N	\N	\N	21	\N	USD	hour	$21 an hour	f
\.

COPY public._job_span (series_id, source, market, board, first_seen_at, last_seen_at, source_url, is_listed) FROM stdin;
1806e29b-493a-cc5b-9de5-b7741b550743	jobs	us		2026-12-25 08:05:35.79+00	2026-12-25 08:05:35.79+00	http://127.0.0.1:41067/job/3	t
07b9f0ee-ec8d-75a4-262c-92151cd34e44	jobs	us		2026-12-25 08:05:37.22+00	2026-12-25 08:05:37.22+00	http://127.0.0.1:41067/job/4	t
2b77fafa-136d-08b8-f1ef-3a69428d71ec	jobs	us		2026-12-25 08:05:35.79+00	2026-12-25 08:05:37.22+00	http://127.0.0.1:41067/job/1	t
80917207-008c-1903-68bb-7fdec69abc51	jobs	us		2026-12-25 08:05:35.79+00	2026-12-25 08:05:37.22+00	http://127.0.0.1:41067/job/2	t
\.

COPY public._model_answer (source, text_hash, quotes, model, answered_at) FROM stdin;
\.

COPY public._model_budget (source, window_label, calls) FROM stdin;
\.

COPY public._outbox (id, text) FROM stdin;
\.

COPY public._page_version (page_id, source, window_start, version, etag, last_modified) FROM stdin;
\.

COPY public._price_key (series_id, source, source_url, market, item_key) FROM stdin;
4adb4ef6-5f07-22ec-909a-0d01c4ba5d7c	shop	https://shop.example/p/kettle	de	
c3f3a992-a6ba-2cb6-7ec3-79cabc5b47b6	shop	https://shop.example/p/scale	us	
\.

COPY public._price_observation_2026_02 (source, source_url, market, observed_at, window_start, parse_status, parse_reason, field_status, field_detail, flags, attributes, job_id, extractor_version, series_id, item_key, ref, price_amount, currency, raw_price, price_max_amount, list_price_amount, title, sku, availability) FROM stdin;
shop	https://shop.example/p/scale	us	2026-02-28 03:00:00+00	2026-02-28 00:00:00+00	ok	\N	{"title": "ok"}	{"price": {"rule": "json:price"}, "title": {"rule": "json:title"}}	{}	{}	4eec3682932eb06b6d25d684588d481d2ed21611b34126038084e7379224e40d	product-v2	c3f3a992-a6ba-2cb6-7ec3-79cabc5b47b6		\N	24.5	USD	24.5	\N	\N	Scale	\N	\N
shop	https://shop.example/p/kettle	de	2026-02-28 03:00:00+00	2026-02-28 00:00:00+00	ok	\N	{"title": "ok"}	{"price": {"rule": ".price"}, "title": {"rule": "h1"}}	{}	{}	cb3bd11997f0fddfbcb972c1ac22389bb47d0eb4f44f1cbe5d7a6ee6bea9726f	product-v2	4adb4ef6-5f07-22ec-909a-0d01c4ba5d7c		\N	1299.00	EUR	1.299,00 €	\N	\N	Kettle	\N	\N
\.

COPY public._price_observation_2026_03 (source, source_url, market, observed_at, window_start, parse_status, parse_reason, field_status, field_detail, flags, attributes, job_id, extractor_version, series_id, item_key, ref, price_amount, currency, raw_price, price_max_amount, list_price_amount, title, sku, availability) FROM stdin;
shop	https://shop.example/p/kettle	de	2026-03-01 03:00:00+00	2026-03-01 00:00:00+00	ok	\N	{"title": "ok"}	{"price": {"rule": ".amount"}, "title": {"rule": "h1"}}	{}	{}	22ec7d040ac6a6011e1d444bd65342774e479f6de3e1a9da3dd1fb80a0e8944b	product-v2	4adb4ef6-5f07-22ec-909a-0d01c4ba5d7c		\N	1199.00	EUR	1.199,00 €	\N	\N	Kettle	\N	\N
\.

COPY public._replaced (replay_id, source, window_start, job_id, observations) FROM stdin;
1	shop	2026-02-28 00:00:00+00	cb3bd11997f0fddfbcb972c1ac22389bb47d0eb4f44f1cbe5d7a6ee6bea9726f	[{"ref": null, "sku": null, "flags": [], "title": "Kettle", "job_id": "cb3bd11997f0fddfbcb972c1ac22389bb47d0eb4f44f1cbe5d7a6ee6bea9726f", "market": "de", "source": "shop", "currency": "EUR", "item_key": "", "raw_price": "1.299,00 €", "series_id": "4adb4ef6-5f07-22ec-909a-0d01c4ba5d7c", "attributes": {}, "source_url": "https://shop.example/p/kettle", "observed_at": "2026-02-28T03:00:00+00:00", "availability": null, "field_detail": {"price": {"rule": ".price"}, "title": {"rule": "h1"}}, "field_status": {"title": "ok"}, "parse_reason": null, "parse_status": "ok", "price_amount": 1299.00, "window_start": "2026-02-28T00:00:00+00:00", "price_max_amount": null, "extractor_version": "product-v1", "list_price_amount": null}]
1	shop	2026-03-01 00:00:00+00	22ec7d040ac6a6011e1d444bd65342774e479f6de3e1a9da3dd1fb80a0e8944b	[{"ref": null, "sku": null, "flags": [], "title": "Kettle", "job_id": "22ec7d040ac6a6011e1d444bd65342774e479f6de3e1a9da3dd1fb80a0e8944b", "market": "de", "source": "shop", "currency": null, "item_key": "", "raw_price": null, "series_id": "4adb4ef6-5f07-22ec-909a-0d01c4ba5d7c", "attributes": {}, "source_url": "https://shop.example/p/kettle", "observed_at": "2026-03-01T03:00:00+00:00", "availability": null, "field_detail": {"price": {"reason": "no_match"}, "title": {"rule": "h1"}}, "field_status": {"title": "ok"}, "parse_reason": "no_match", "parse_status": "missing", "price_amount": null, "window_start": "2026-03-01T00:00:00+00:00", "price_max_amount": null, "extractor_version": "product-v1", "list_price_amount": null}]
1	shop	2026-02-28 00:00:00+00	4eec3682932eb06b6d25d684588d481d2ed21611b34126038084e7379224e40d	[{"ref": null, "sku": null, "flags": [], "title": "Scale", "job_id": "4eec3682932eb06b6d25d684588d481d2ed21611b34126038084e7379224e40d", "market": "us", "source": "shop", "currency": "USD", "item_key": "", "raw_price": "24.5", "series_id": "c3f3a992-a6ba-2cb6-7ec3-79cabc5b47b6", "attributes": {}, "source_url": "https://shop.example/p/scale", "observed_at": "2026-02-28T03:00:00+00:00", "availability": null, "field_detail": {"price": {"rule": "json:price"}, "title": {"rule": "json:title"}}, "field_status": {"title": "ok"}, "parse_reason": null, "parse_status": "ok", "price_amount": 24.5, "window_start": "2026-02-28T00:00:00+00:00", "price_max_amount": null, "extractor_version": "product-v1", "list_price_amount": null}]
\.

COPY public._replay (id, source, kind, extractors, since, until, forced, rewritten, diff, applied_at, typed_through, undone_at, expired_at) FROM stdin;
1	shop	price	{product-v2}	\N	\N	f	3	{"rows": 3, "fields": {"price": {"fixed": 1, "broken": 0, "changed": 0, "unchanged": 2}, "title": {"fixed": 0, "broken": 0, "changed": 0, "unchanged": 3}}, "samples": [{"url": "https://shop.example/p/kettle", "item": "", "after": "1199.00 EUR", "field": "price", "jobId": "22ec7d040ac6a6011e1d444bd65342774e479f6de3e1a9da3dd1fb80a0e8944b", "before": null, "market": "de", "outcome": "fixed", "windowStart": "2026-03-01T00:00:00+00:00"}], "okBefore": 2, "responses": 3, "rewritten": 3, "largestMoves": []}	2026-12-25 08:05:37.951236+00	2026-12-25 08:05:37.951236+00	\N	\N
\.

COPY public._scrape_raw_2026_02 (source, job_id, window_label, window_start, role, source_url, market, fetched_at, http_status, content_type, body, body_codec, body_hash, body_bytes, context, credits, extractor_version, run_id, landed_at) FROM stdin;
shop	4eec3682932eb06b6d25d684588d481d2ed21611b34126038084e7379224e40d	2026-02-28	2026-02-28 00:00:00+00	page	https://shop.example/p/scale	us	2026-02-28 03:00:00+00	200	application/json	\\x7b227469746c65223a225363616c65222c227072696365223a32342e357d	identity	3cfdb99730e32795c7f787622a8f87341da66e48b0fff4c36321d3f90442dce6	30	{}	0	product-v1	\N	2026-12-25 08:05:35.123444+00
shop	cb3bd11997f0fddfbcb972c1ac22389bb47d0eb4f44f1cbe5d7a6ee6bea9726f	2026-02-28	2026-02-28 00:00:00+00	page	https://shop.example/p/kettle	de	2026-02-28 03:00:00+00	200	\N	\\x17d40700c0d20d95bda119c0d496fc5e98c909d5d0276dc2daa63d42b0737a562d0c8d6cd6562e3e2f3c8b21f0b3a97c8c0e4b70b5199fddcef57aef54c2ac2f23379331cc2a05cbe65a7b76a5c6c53a9d87dbe3d14f13fedf9f8c45a5e8db1271448698c023c3bbb3f570c963ad66604635ee350d321695a26f4bc4111962028f0cefced6c3258fb59a8119d5b8d734c8587400	brotli	f8d81c489e9b72320deba8dbb14990133295c6d727397a748e6ee76310872b59	2005	{"charset": "utf-8"}	0	product-v1	\N	2026-12-25 08:05:35.123444+00
\.

COPY public._scrape_raw_2026_03 (source, job_id, window_label, window_start, role, source_url, market, fetched_at, http_status, content_type, body, body_codec, body_hash, body_bytes, context, credits, extractor_version, run_id, landed_at) FROM stdin;
shop	22ec7d040ac6a6011e1d444bd65342774e479f6de3e1a9da3dd1fb80a0e8944b	2026-03-01	2026-03-01 00:00:00+00	page	https://shop.example/p/kettle	de	2026-03-01 03:00:00+00	200	\N	\\x17d50700c04f377c65dfd00c86db92db093339a11a7aa424706dda4708764e7fab7e181ad9bcaddc629e791543e2bea9ecc6803985da8cefeee0727f762a69d28f919bc998269582790badbdbbb0e7c3d9e9344caf57ff78e0fff727635129fa3527ce956975f0cc88e16a3d82472cd50ccca8c6a3fa20635129fa3527ce956975f0cc88e16a3d82472cd50ccca8c6a3fa206319	brotli	c446aea1f8da9e4397952925c9c1207854041ea5dbf2cde798c3643b6d682c78	2006	{"charset": "utf-8"}	0	product-v1	\N	2026-12-25 08:05:35.123444+00
jobs	05f3187d57d2b5b1cdc1c72b92d0d7544e3754ec11c5466954512266f56619b1	2026-03-01	2026-03-01 00:00:00+00	page	http://127.0.0.1:41067/job/1	us	2026-12-25 08:05:35.918+00	200	text/html	\\x3c68313e42616b657220313c2f68313e3c7020636c6173733d22706179223e24323120616e20686f75723c2f703e	identity	06719c58dcf73385dafeedcdda07b2563b8c8854ae717b434bd50a1da7df9593	46	{"foundOn": "http://127.0.0.1:41067/list", "version": "c03ab79c1c15fa60bb929d7968a4840e", "postingId": "1"}	0	posting-v1	1	2026-12-25 08:05:36.037902+00
jobs	1c2a439aada12af658b5fcca796183e0b53a7683e51a1049e32d4cc7a0b4cffc	2026-03-01	2026-03-01 00:00:00+00	listing	http://127.0.0.1:41067/list	us	2026-12-25 08:05:35.868+00	200	text/html	\\x3c756c3e3c6c693e3c6120636c6173733d226a6f622220687265663d222f6a6f622f31223e42616b657220313c2f613e3c2f6c693e3c6c693e3c6120636c6173733d226a6f622220687265663d222f6a6f622f32223e42616b657220323c2f613e3c2f6c693e3c6c693e3c6120636c6173733d226a6f622220687265663d222f6a6f622f33223e42616b657220333c2f613e3c2f6c693e3c2f756c3e	identity	e5ee192f4303ab68f97183b612d7e09c04063aeff3f3854e8b973334f4615ad4	156	{"isListing": true}	0	posting-v1	1	2026-12-25 08:05:36.037902+00
jobs	c95d44a9c0cef4d179d1dfc07a7d80ecf167d55fa82fa8881f96b2e2beaa1294	2026-03-01	2026-03-01 00:00:00+00	page	http://127.0.0.1:41067/job/3	us	2026-12-25 08:05:35.962+00	200	text/html	\\x3c68313e42616b657220333c2f68313e3c7020636c6173733d22706179223e24323320616e20686f75723c2f703e	identity	825bccd8af8bb8e56b36645023d59ac03b179e7a13dfa0ccc4827cbe57450562	46	{"foundOn": "http://127.0.0.1:41067/list", "version": "16ad728c241ca97a6d101cad8657bb82", "postingId": "3"}	0	posting-v1	1	2026-12-25 08:05:36.037902+00
jobs	fe6e1dc749811056900b82dfd316e308171654d1a93a7e8b380c405fac433b6e	2026-03-01	2026-03-01 00:00:00+00	page	http://127.0.0.1:41067/job/2	us	2026-12-25 08:05:35.942+00	200	text/html	\\x3c68313e42616b657220323c2f68313e3c7020636c6173733d22706179223e24323220616e20686f75723c2f703e	identity	1b4e42b00732175c6fe6f0c772735b4536f9e04341e2afb1b62d2d04b2263c79	46	{"foundOn": "http://127.0.0.1:41067/list", "version": "b8fe0e5204a75ba6c353cf24d6d6d353", "postingId": "2"}	0	posting-v1	1	2026-12-25 08:05:36.037902+00
jobs	a9764f6e59009c76808090fe5ea0268d47b5bc20d21a504d25ebeeaa420279cf	2026-03-02	2026-03-02 00:00:00+00	listing	http://127.0.0.1:41067/list	us	2026-12-25 08:05:37.263+00	200	text/html	\\x3c756c3e3c6c693e3c6120636c6173733d226a6f622220687265663d222f6a6f622f31223e42616b657220313c2f613e3c2f6c693e3c6c693e3c6120636c6173733d226a6f622220687265663d222f6a6f622f32223e42616b657220323c2f613e3c2f6c693e3c6c693e3c6120636c6173733d226a6f622220687265663d222f6a6f622f34223e42616b657220343c2f613e3c2f6c693e3c2f756c3e	identity	39bb686d4c5b1be6ee435b74cb9ec310391dd78de18e31d6bd5848f2928394d5	156	{"isListing": true}	0	posting-v1	2	2026-12-25 08:05:37.373197+00
jobs	b79d578f18cc55479f70a3a4a74cd626db42080f4878ce1d0b209cb10fe20500	2026-03-02	2026-03-02 00:00:00+00	page	http://127.0.0.1:41067/job/4	us	2026-12-25 08:05:37.314+00	200	text/html	\\x3c68313e42616b657220343c2f68313e3c7020636c6173733d22706179223e24323420616e20686f75723c2f703e	identity	066aae55467a9721384f8108e5b911abc23ef90327916bc47a1a103162640ce4	46	{"foundOn": "http://127.0.0.1:41067/list", "version": "00885a5624718b40e0c69f9dd09ac40d", "postingId": "4"}	0	posting-v1	2	2026-12-25 08:05:37.373197+00
jobs	de0054232a92d1da99167f11671debf8e8bd26a9666151fc462282fb764661f5	2026-03-02	2026-03-02 00:00:00+00	page	http://127.0.0.1:41067/job/1	us	2026-12-25 08:05:37.282+00	200	text/html	\\x3c68313e42616b657220313c2f68313e3c7020636c6173733d22706179223e24323120616e20686f75723c2f703e	identity	06719c58dcf73385dafeedcdda07b2563b8c8854ae717b434bd50a1da7df9593	46	{"foundOn": "http://127.0.0.1:41067/list", "version": "c03ab79c1c15fa60bb929d7968a4840e", "postingId": "1"}	0	posting-v1	2	2026-12-25 08:05:37.373197+00
jobs	de2399ae0e3e4d50293fc82da28ee594f8f9bd1a9e98388ba265cd72f2122561	2026-03-02	2026-03-02 00:00:00+00	page	http://127.0.0.1:41067/job/2	us	2026-12-25 08:05:37.295+00	200	text/html	\\x3c68313e42616b657220323c2f68313e3c7020636c6173733d22706179223e24323220616e20686f75723c2f703e	identity	1b4e42b00732175c6fe6f0c772735b4536f9e04341e2afb1b62d2d04b2263c79	46	{"foundOn": "http://127.0.0.1:41067/list", "version": "b8fe0e5204a75ba6c353cf24d6d6d353", "postingId": "2"}	0	posting-v1	2	2026-12-25 08:05:37.373197+00
shop	af34517b225e200b1cdde6c4fbc3a2523c2b8b088341fa227ec079a2bdeb1b88	2026-03-02	2026-03-02 00:00:00+00	page	https://shop.example/p/grinder	us	2026-03-02 03:00:00+00	200	\N	\\x17d00700c09c8ea6f55e7ef41587078598f5d91da662232dbc69492362181ad96c2dbd62d9fda982e4e79fe9140fd853b026be76971f9fb9634a13ff2c6b14a3314d4c15fb3fb4b676e12c977ac7ef7919962f8d95a9f226eab8b3a7acf0bb2086a7f5081a719808bcc0c42fd381c6ca54791375dcd95356f85d10c3d37a048d384c045e60e297e9406365aabc0d	brotli	9ee3052d39055abec9786d696fa12bd9789cdc5ba3077e72070b5ff6b823aeb1	2001	{"charset": "utf-8"}	0	product-v2	\N	2026-12-25 08:05:38.026598+00
\.

COPY public._scrapehouse_migration (name, kind, hash, applied_at) FROM stdin;
0000_layers	migration	d7d1a5bc0def900721920479cbd284969ac52367e7ff97e36e2c3c3a8ade639a	2026-12-25 08:05:34.338663+00
0001_comments	migration	0feb3b4671fec42d7f6b4f89a9bcb31bdfa31e9be1d416fb701717ed1cc92262	2026-12-25 08:05:34.338663+00
raw_json	view	850286a7018498b38f3726524c8967f6ae93548f1d355ff278afcb5ed8f87dc9	2026-12-25 08:05:34.338663+00
price_current	view	0ff5ec9850410c22ad8777d715f0634d52afa530bdcddf00ad6e32c38a75cb4c	2026-12-25 08:05:34.338663+00
price_change	view	2e279e922dc16e5c0a2a5cd18f2b754da07cba50efb09209cfdbfe6ae3edc09b	2026-12-25 08:05:34.338663+00
field_drift	view	010f24e290646ee486f212f4f03ff43212f32f3233d8fdcdcb14663439e1b8c6	2026-12-25 08:05:34.338663+00
source_cost	view	27f4c25b20339e60499aa8ff70915a8d373a4e51a5374795bf16acd375f8ca95	2026-12-25 08:05:34.338663+00
load_queue	view	d1812df7d94767e2a2d652275c98b3e627822b048695e9f48de2655966ba7aae	2026-12-25 08:05:34.338663+00
_job_span_state	view	ab30fd2413877aed92908732dc068b17edcbf92464265798b0b01928a2e6f69e	2026-12-25 08:05:34.338663+00
job_episode	view	fd63d50e6e4d9b187cd67f5944b822af89309cb12cdd99ac859cd8e052549611	2026-12-25 08:05:34.338663+00
job_current	view	0b513391ed6eee529dd14ac1f86bb957a4594f65fe9537634f5af180cbd154eb	2026-12-25 08:05:34.338663+00
\.

COPY public._stored_chunk (queue, chunk, tally) FROM stdin;
\.

COPY public._uncounted_window (source, window_start) FROM stdin;
\.

COPY public._untyped (id, source, month, job_ids, window_starts, pages, body_bytes, run_id, landed_at) FROM stdin;
5	shop	2026-03-01 00:00:00+00	{af34517b225e200b1cdde6c4fbc3a2523c2b8b088341fa227ec079a2bdeb1b88}	{"2026-03-02 00:00:00+00"}	1	2001	\N	2026-12-25 08:05:38.026598+00
\.

COPY public._worker (name, concurrency, answers, expires_at) FROM stdin;
\.

COPY public.dead_letter (id, fingerprint, source, job_id, window_label, source_url, market, reason, detail, file, line, fetched_at, http_status, content_type, body, context, credits, run_id, failed_at, resolved_at) FROM stdin;
1	d298af62-c59d-0208-116d-e49f71278eff	shop	\N	\N	https://shop.example/p/mug	\N	unknown_market	"atlantis" is not a market. Did you mean "al" (Albania)? A market is a country code such as "de", or a language and a country such as "fr-ca".	\N	\N	2026-03-01 03:00:00+00	200	\N	\\x3c21646f63747970652068746d6c3e3c6d65746120636861727365743d227574662d38223e3c68313e4d75673c2f68313e3c7020636c6173733d227072696365223e39207368656c6c733c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e3c703e53656e742077697468696e2074776f20646179732c20616e64206672656520746f2072657475726e2e3c2f703e	{"charset": "utf-8"}	0	\N	2026-12-25 08:05:35.123444+00	\N
\.

COPY public.listing_pass (id, source, market, board, run_id, started_at, outcome, reason, seen, absent) FROM stdin;
1	jobs	us		1	2026-12-25 08:05:35.79+00	complete	\N	3	0
3	jobs	us		2	2026-12-25 08:05:37.22+00	complete	\N	3	1
\.

COPY public.scrape_alert (id, source, kind, topic, message, opened_at, cleared_at) FROM stdin;
\.

COPY public.scrape_run (id, source, window_label, window_start, status, limited, started_at, progress_at, finished_at, seen, fetched, landed, duplicate, skipped, unchanged, errors, typed, new, reopened, closed, credits, credits_wasted, credits_saved, load_lag_ms, error) FROM stdin;
1	jobs	2026-03-01	2026-03-01 00:00:00+00	completed	f	2026-12-25 08:05:35.609+00	2026-12-25 08:05:36.07+00	2026-12-25 08:05:37.144+00	3	3	3	0	0	0	0	3	3	0	0	0	0	0	202	\N
2	jobs	2026-03-02	2026-03-02 00:00:00+00	completed	f	2026-12-25 08:05:37.192+00	2026-12-25 08:05:37.392+00	2026-12-25 08:05:37.51+00	3	3	3	0	0	0	0	3	1	0	1	0	0	0	129	\N
\.

SELECT pg_catalog.setval('public._outbox_id_seq', 1, false);

SELECT pg_catalog.setval('public._replay_id_seq', 1, true);

SELECT pg_catalog.setval('public._untyped_id_seq', 5, true);

SELECT pg_catalog.setval('public.dead_letter_id_seq', 1, true);

SELECT pg_catalog.setval('public.listing_pass_id_seq', 4, true);

SELECT pg_catalog.setval('public.scrape_alert_id_seq', 1, false);

SELECT pg_catalog.setval('public.scrape_run_id_seq', 2, true);

ALTER TABLE ONLY public._accepted_window
    ADD CONSTRAINT _accepted_once PRIMARY KEY (source, window_start);

ALTER TABLE ONLY public._assignment
    ADD CONSTRAINT _assignment_pkey PRIMARY KEY (queue);

ALTER TABLE ONLY public._counted_batch
    ADD CONSTRAINT _counted_once PRIMARY KEY (run_id, batch_id);

ALTER TABLE ONLY public._delivery
    ADD CONSTRAINT _delivery_pkey PRIMARY KEY (token_hash);

ALTER TABLE ONLY public._extractor
    ADD CONSTRAINT _extractor_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public._host_pace
    ADD CONSTRAINT _host_pace_pkey PRIMARY KEY (host);

ALTER TABLE ONLY public._job_key
    ADD CONSTRAINT _job_key_pkey PRIMARY KEY (series_id);

ALTER TABLE ONLY public.job_observation
    ADD CONSTRAINT one_job_reading_per_response PRIMARY KEY (source, window_start, job_id, series_id, observed_at);

ALTER TABLE ONLY public._job_observation_2026_12
    ADD CONSTRAINT _job_observation_2026_12_pkey PRIMARY KEY (source, window_start, job_id, series_id, observed_at);

ALTER TABLE ONLY public._model_answer
    ADD CONSTRAINT _one_answer_per_text PRIMARY KEY (source, text_hash);

ALTER TABLE ONLY public._model_budget
    ADD CONSTRAINT _one_budget_per_window PRIMARY KEY (source, window_label);

ALTER TABLE ONLY public._credit_ledger
    ADD CONSTRAINT _one_ledger_per_window PRIMARY KEY (account, window_label);

ALTER TABLE ONLY public._replay
    ADD CONSTRAINT _one_replay_per_source PRIMARY KEY (id, source);

ALTER TABLE ONLY public._job_span
    ADD CONSTRAINT _one_span_per_start PRIMARY KEY (series_id, market, first_seen_at);

ALTER TABLE ONLY public._field_tally
    ADD CONSTRAINT _one_tally PRIMARY KEY (source, window_start, market, field, extractor_version);

ALTER TABLE ONLY public._drift_verdict
    ADD CONSTRAINT _one_verdict PRIMARY KEY (source, window_start, signal, field, market);

ALTER TABLE ONLY public._outbox
    ADD CONSTRAINT _outbox_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public._page_version
    ADD CONSTRAINT _page_version_pkey PRIMARY KEY (page_id);

ALTER TABLE ONLY public._price_key
    ADD CONSTRAINT _price_key_pkey PRIMARY KEY (series_id);

ALTER TABLE ONLY public.price_observation
    ADD CONSTRAINT one_price_reading_per_response PRIMARY KEY (source, window_start, job_id, series_id, observed_at);

ALTER TABLE ONLY public._price_observation_2026_02
    ADD CONSTRAINT _price_observation_2026_02_pkey PRIMARY KEY (source, window_start, job_id, series_id, observed_at);

ALTER TABLE ONLY public._price_observation_2026_03
    ADD CONSTRAINT _price_observation_2026_03_pkey PRIMARY KEY (source, window_start, job_id, series_id, observed_at);

ALTER TABLE ONLY public._replaced
    ADD CONSTRAINT _replaced_once PRIMARY KEY (replay_id, source, window_start, job_id);

ALTER TABLE ONLY public.scrape_raw
    ADD CONSTRAINT one_response_per_job PRIMARY KEY (source, job_id, window_start);

ALTER TABLE ONLY public._scrape_raw_2026_02
    ADD CONSTRAINT _scrape_raw_2026_02_pkey PRIMARY KEY (source, job_id, window_start);

ALTER TABLE ONLY public._scrape_raw_2026_03
    ADD CONSTRAINT _scrape_raw_2026_03_pkey PRIMARY KEY (source, job_id, window_start);

ALTER TABLE ONLY public._scrapehouse_migration
    ADD CONSTRAINT _scrapehouse_migration_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public._stored_chunk
    ADD CONSTRAINT _stored_once PRIMARY KEY (queue, chunk);

ALTER TABLE ONLY public._uncounted_window
    ADD CONSTRAINT _uncounted_once PRIMARY KEY (source, window_start);

ALTER TABLE ONLY public._untyped
    ADD CONSTRAINT _untyped_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public._worker
    ADD CONSTRAINT _worker_pkey PRIMARY KEY (name);

ALTER TABLE ONLY public.dead_letter
    ADD CONSTRAINT dead_letter_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.listing_pass
    ADD CONSTRAINT listing_pass_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.dead_letter
    ADD CONSTRAINT one_letter_per_input UNIQUE (fingerprint);

ALTER TABLE ONLY public.scrape_alert
    ADD CONSTRAINT scrape_alert_pkey PRIMARY KEY (id);

ALTER TABLE ONLY public.scrape_run
    ADD CONSTRAINT scrape_run_pkey PRIMARY KEY (id);

CREATE INDEX _delivery_outstanding ON public._delivery USING btree (source, job_id) WHERE (state = 'outstanding'::text);

CREATE INDEX job_observation_latest_ok ON ONLY public.job_observation USING btree (series_id, observed_at DESC, window_start DESC) WHERE (parse_status = 'ok'::text);

CREATE INDEX _job_observation_2026_12_series_id_observed_at_window_star_idx1 ON public._job_observation_2026_12 USING btree (series_id, observed_at DESC, window_start DESC) WHERE (parse_status = 'ok'::text);

CREATE INDEX job_observation_latest ON ONLY public.job_observation USING btree (series_id, observed_at DESC, window_start DESC);

CREATE INDEX _job_observation_2026_12_series_id_observed_at_window_start_idx ON public._job_observation_2026_12 USING btree (series_id, observed_at DESC, window_start DESC);

CREATE INDEX _job_span_by_board ON public._job_span USING btree (source, market, board, last_seen_at);

CREATE INDEX _job_span_by_start ON public._job_span USING btree (source, first_seen_at);

CREATE INDEX _price_key_by_url ON public._price_key USING hash (source_url);

CREATE INDEX price_observation_latest_ok ON ONLY public.price_observation USING btree (series_id, observed_at DESC, window_start DESC) WHERE (parse_status = 'ok'::text);

CREATE INDEX _price_observation_2026_02_series_id_observed_at_window_st_idx1 ON public._price_observation_2026_02 USING btree (series_id, observed_at DESC, window_start DESC) WHERE (parse_status = 'ok'::text);

CREATE INDEX price_observation_latest ON ONLY public.price_observation USING btree (series_id, observed_at DESC, window_start DESC);

CREATE INDEX _price_observation_2026_02_series_id_observed_at_window_sta_idx ON public._price_observation_2026_02 USING btree (series_id, observed_at DESC, window_start DESC);

CREATE INDEX _price_observation_2026_03_series_id_observed_at_window_st_idx1 ON public._price_observation_2026_03 USING btree (series_id, observed_at DESC, window_start DESC) WHERE (parse_status = 'ok'::text);

CREATE INDEX _price_observation_2026_03_series_id_observed_at_window_sta_idx ON public._price_observation_2026_03 USING btree (series_id, observed_at DESC, window_start DESC);

CREATE INDEX _untyped_by_source ON public._untyped USING btree (source, id);

CREATE INDEX dead_letter_by_job ON public.dead_letter USING btree (source, job_id);

CREATE UNIQUE INDEX one_open_alert_per_topic ON public.scrape_alert USING btree (source, kind, topic) WHERE (cleared_at IS NULL);

CREATE UNIQUE INDEX one_pass_at_a_time ON public.listing_pass USING btree (source, market, board, started_at);

CREATE INDEX scrape_run_by_source ON public.scrape_run USING btree (source, id);

ALTER INDEX public.one_job_reading_per_response ATTACH PARTITION public._job_observation_2026_12_pkey;

ALTER INDEX public.job_observation_latest_ok ATTACH PARTITION public._job_observation_2026_12_series_id_observed_at_window_star_idx1;

ALTER INDEX public.job_observation_latest ATTACH PARTITION public._job_observation_2026_12_series_id_observed_at_window_start_idx;

ALTER INDEX public.one_price_reading_per_response ATTACH PARTITION public._price_observation_2026_02_pkey;

ALTER INDEX public.price_observation_latest_ok ATTACH PARTITION public._price_observation_2026_02_series_id_observed_at_window_st_idx1;

ALTER INDEX public.price_observation_latest ATTACH PARTITION public._price_observation_2026_02_series_id_observed_at_window_sta_idx;

ALTER INDEX public.one_price_reading_per_response ATTACH PARTITION public._price_observation_2026_03_pkey;

ALTER INDEX public.price_observation_latest_ok ATTACH PARTITION public._price_observation_2026_03_series_id_observed_at_window_st_idx1;

ALTER INDEX public.price_observation_latest ATTACH PARTITION public._price_observation_2026_03_series_id_observed_at_window_sta_idx;

ALTER INDEX public.one_response_per_job ATTACH PARTITION public._scrape_raw_2026_02_pkey;

ALTER INDEX public.one_response_per_job ATTACH PARTITION public._scrape_raw_2026_03_pkey;
