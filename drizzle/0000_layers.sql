-- Generated from the Drizzle schema. The PARTITION BY clauses and the storage settings at the end are written by hand.
CREATE TABLE "_delivery" (
	"token_hash" text COLLATE "C" PRIMARY KEY NOT NULL,
	"source" text COLLATE "C" NOT NULL,
	"job_id" text COLLATE "C" NOT NULL,
	"window_label" text NOT NULL,
	"window_start" timestamp with time zone NOT NULL,
	"source_url" text NOT NULL,
	"market" text NOT NULL,
	"context" jsonb NOT NULL,
	"account" text NOT NULL,
	"credits" integer NOT NULL,
	"run_id" integer NOT NULL,
	"state" text NOT NULL,
	"submitted_at" timestamp with time zone DEFAULT now() NOT NULL,
	"expires_at" timestamp with time zone NOT NULL,
	CONSTRAINT "_delivery_state_is_known" CHECK (state in ('recorded', 'outstanding', 'refused', 'expired', 'dead', 'landed'))
);
--> statement-breakpoint
CREATE TABLE "_counted_batch" (
	"run_id" integer NOT NULL,
	"batch_id" uuid NOT NULL,
	CONSTRAINT "_counted_once" PRIMARY KEY("run_id","batch_id")
);
--> statement-breakpoint
CREATE TABLE "_credit_ledger" (
	"account" text NOT NULL,
	"window_label" text NOT NULL,
	"spent" bigint NOT NULL,
	"stop_code" text,
	"stop_message" text,
	CONSTRAINT "_one_ledger_per_window" PRIMARY KEY("account","window_label")
);
--> statement-breakpoint
CREATE TABLE "_page_version" (
	"page_id" uuid PRIMARY KEY NOT NULL,
	"source" text COLLATE "C" NOT NULL,
	"window_start" timestamp with time zone NOT NULL,
	"version" text,
	"etag" text,
	"last_modified" text
);
--> statement-breakpoint
CREATE TABLE "_accepted_window" (
	"source" text COLLATE "C" NOT NULL,
	"window_start" timestamp with time zone NOT NULL,
	CONSTRAINT "_accepted_once" PRIMARY KEY("source","window_start")
);
--> statement-breakpoint
CREATE TABLE "_drift_verdict" (
	"source" text COLLATE "C" NOT NULL,
	"window_start" timestamp with time zone NOT NULL,
	"signal" text NOT NULL,
	"field" text NOT NULL,
	"market" text NOT NULL,
	"rows" integer NOT NULL,
	"bad" integer NOT NULL,
	"expected" double precision,
	"chance" double precision,
	"since" timestamp with time zone,
	"baseline" jsonb NOT NULL,
	CONSTRAINT "_one_verdict" PRIMARY KEY("source","window_start","signal","field","market")
);
--> statement-breakpoint
CREATE TABLE "_field_tally" (
	"source" text COLLATE "C" NOT NULL,
	"window_start" timestamp with time zone NOT NULL,
	"market" text NOT NULL,
	"field" text NOT NULL,
	"is_main" boolean NOT NULL,
	"extractor_version" text NOT NULL,
	"rows" integer NOT NULL,
	"missing" integer NOT NULL,
	"unparseable" integer NOT NULL,
	CONSTRAINT "_one_tally" PRIMARY KEY("source","window_start","market","field","extractor_version")
);
--> statement-breakpoint
CREATE TABLE "_outbox" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "_outbox_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"text" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "scrape_alert" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "scrape_alert_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"source" text COLLATE "C" NOT NULL,
	"kind" text NOT NULL,
	"topic" text NOT NULL,
	"message" text NOT NULL,
	"opened_at" timestamp with time zone DEFAULT now() NOT NULL,
	"cleared_at" timestamp with time zone
);
--> statement-breakpoint
CREATE TABLE "_uncounted_window" (
	"source" text COLLATE "C" NOT NULL,
	"window_start" timestamp with time zone NOT NULL,
	CONSTRAINT "_uncounted_once" PRIMARY KEY("source","window_start")
);
--> statement-breakpoint
CREATE TABLE "_model_answer" (
	"source" text COLLATE "C" NOT NULL,
	"text_hash" text COLLATE "C" NOT NULL,
	"quotes" jsonb NOT NULL,
	"model" text NOT NULL,
	"answered_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "_one_answer_per_text" PRIMARY KEY("source","text_hash")
);
--> statement-breakpoint
CREATE TABLE "_model_budget" (
	"source" text COLLATE "C" NOT NULL,
	"window_label" text NOT NULL,
	"calls" integer NOT NULL,
	CONSTRAINT "_one_budget_per_window" PRIMARY KEY("source","window_label")
);
--> statement-breakpoint
CREATE TABLE "_extractor" (
	"name" text PRIMARY KEY NOT NULL,
	"rules_hash" text NOT NULL,
	"rules" text NOT NULL,
	"first_used_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "_job_key" (
	"series_id" uuid PRIMARY KEY NOT NULL,
	"source" text COLLATE "C" NOT NULL,
	"posting_id" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "job_observation" (
	"source" text COLLATE "C" NOT NULL,
	"source_url" text NOT NULL,
	"market" text NOT NULL,
	"observed_at" timestamp with time zone NOT NULL,
	"window_start" timestamp with time zone NOT NULL,
	"parse_status" text NOT NULL,
	"parse_reason" text,
	"field_status" jsonb NOT NULL,
	"field_detail" jsonb NOT NULL,
	"flags" text[] NOT NULL,
	"attributes" jsonb NOT NULL,
	"job_id" text COLLATE "C" NOT NULL,
	"extractor_version" text NOT NULL,
	"series_id" uuid NOT NULL,
	"posting_id" text NOT NULL,
	"title" text,
	"company" text,
	"location" text,
	"description" text,
	"employment_type" text,
	"posted_on" date,
	"raw_posted" text,
	"salary_min" numeric,
	"salary_max" numeric,
	"salary_currency" text,
	"salary_period" text,
	"raw_salary" text,
	"parsed_with_ai" boolean NOT NULL,
	CONSTRAINT "one_job_reading_per_response" PRIMARY KEY("source","window_start","job_id","series_id","observed_at"),
	CONSTRAINT "status_is_known" CHECK (parse_status in ('ok', 'missing', 'unparseable')),
	CONSTRAINT "refusal_has_reason" CHECK (parse_status = 'ok' or parse_reason is not null),
	CONSTRAINT "ok_has_title" CHECK (parse_status <> 'ok' or title is not null)
) PARTITION BY RANGE ("observed_at");
--> statement-breakpoint
CREATE TABLE "_price_key" (
	"series_id" uuid PRIMARY KEY NOT NULL,
	"source" text COLLATE "C" NOT NULL,
	"source_url" text NOT NULL,
	"market" text NOT NULL,
	"item_key" text NOT NULL
);
--> statement-breakpoint
CREATE TABLE "price_observation" (
	"source" text COLLATE "C" NOT NULL,
	"source_url" text NOT NULL,
	"market" text NOT NULL,
	"observed_at" timestamp with time zone NOT NULL,
	"window_start" timestamp with time zone NOT NULL,
	"parse_status" text NOT NULL,
	"parse_reason" text,
	"field_status" jsonb NOT NULL,
	"field_detail" jsonb NOT NULL,
	"flags" text[] NOT NULL,
	"attributes" jsonb NOT NULL,
	"job_id" text COLLATE "C" NOT NULL,
	"extractor_version" text NOT NULL,
	"series_id" uuid NOT NULL,
	"item_key" text NOT NULL,
	"ref" text,
	"price_amount" numeric,
	"currency" text,
	"raw_price" text,
	"price_max_amount" numeric,
	"list_price_amount" numeric,
	"title" text,
	"sku" text,
	"availability" text,
	CONSTRAINT "one_price_reading_per_response" PRIMARY KEY("source","window_start","job_id","series_id","observed_at"),
	CONSTRAINT "status_is_known" CHECK (parse_status in ('ok', 'missing', 'unparseable')),
	CONSTRAINT "refusal_has_reason" CHECK (parse_status = 'ok' or parse_reason is not null),
	CONSTRAINT "ok_has_amount_and_currency" CHECK (parse_status <> 'ok' or (price_amount is not null and currency is not null)),
	CONSTRAINT "refusal_has_no_amount" CHECK (parse_status = 'ok' or price_amount is null)
) PARTITION BY RANGE ("observed_at");
--> statement-breakpoint
CREATE TABLE "_job_span" (
	"series_id" uuid NOT NULL,
	"source" text COLLATE "C" NOT NULL,
	"market" text COLLATE "C" NOT NULL,
	"board" text COLLATE "C" NOT NULL,
	"first_seen_at" timestamp with time zone NOT NULL,
	"last_seen_at" timestamp with time zone NOT NULL,
	"source_url" text NOT NULL,
	"is_listed" boolean NOT NULL,
	CONSTRAINT "_one_span_per_start" PRIMARY KEY("series_id","market","first_seen_at"),
	CONSTRAINT "span_ends_after_it_begins" CHECK (first_seen_at <= last_seen_at)
);
--> statement-breakpoint
CREATE TABLE "listing_pass" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "listing_pass_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"source" text COLLATE "C" NOT NULL,
	"market" text COLLATE "C" NOT NULL,
	"board" text COLLATE "C" NOT NULL,
	"run_id" integer NOT NULL,
	"started_at" timestamp with time zone NOT NULL,
	"outcome" text NOT NULL,
	"reason" text,
	"seen" integer NOT NULL,
	"absent" integer NOT NULL,
	CONSTRAINT "outcome_is_known" CHECK (outcome in ('complete', 'held', 'incomplete'))
);
--> statement-breakpoint
CREATE TABLE "dead_letter" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "dead_letter_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"fingerprint" uuid NOT NULL,
	"source" text COLLATE "C" NOT NULL,
	"job_id" text COLLATE "C",
	"window_label" text,
	"source_url" text,
	"market" text,
	"reason" text NOT NULL,
	"detail" text NOT NULL,
	"file" text,
	"line" integer,
	"fetched_at" timestamp with time zone,
	"http_status" smallint,
	"content_type" text,
	"body" "bytea",
	"context" jsonb NOT NULL,
	"credits" integer NOT NULL,
	"run_id" integer,
	"failed_at" timestamp with time zone DEFAULT now() NOT NULL,
	"resolved_at" timestamp with time zone,
	CONSTRAINT "one_letter_per_input" UNIQUE("fingerprint")
);
--> statement-breakpoint
CREATE TABLE "scrape_raw" (
	"source" text COLLATE "C" NOT NULL,
	"job_id" text COLLATE "C" NOT NULL,
	"window_label" text NOT NULL,
	"window_start" timestamp with time zone NOT NULL,
	"role" text NOT NULL,
	"source_url" text NOT NULL,
	"market" text NOT NULL,
	"fetched_at" timestamp with time zone NOT NULL,
	"http_status" smallint NOT NULL,
	"content_type" text,
	"body" "bytea" NOT NULL,
	"body_codec" text NOT NULL,
	"body_hash" text NOT NULL,
	"body_bytes" integer NOT NULL,
	"context" jsonb NOT NULL,
	"credits" integer NOT NULL,
	"extractor_version" text,
	"run_id" integer,
	"landed_at" timestamp with time zone DEFAULT now() NOT NULL,
	CONSTRAINT "one_response_per_job" PRIMARY KEY("source","job_id","window_start"),
	CONSTRAINT "role_is_page_or_listing" CHECK (role in ('page', 'listing'))
) PARTITION BY RANGE ("window_start");
--> statement-breakpoint
CREATE TABLE "_untyped" (
	"id" bigint PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "_untyped_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 9223372036854775807 START WITH 1 CACHE 1),
	"source" text COLLATE "C" NOT NULL,
	"month" timestamp with time zone NOT NULL,
	"job_ids" text[] NOT NULL,
	"window_starts" timestamp with time zone[] NOT NULL,
	"pages" integer NOT NULL,
	"body_bytes" bigint NOT NULL,
	"run_id" integer,
	"landed_at" timestamp with time zone DEFAULT now() NOT NULL
);
--> statement-breakpoint
CREATE TABLE "_replaced" (
	"replay_id" integer NOT NULL,
	"source" text COLLATE "C" NOT NULL,
	"window_start" timestamp with time zone NOT NULL,
	"job_id" text COLLATE "C" NOT NULL,
	"observations" jsonb NOT NULL,
	CONSTRAINT "_replaced_once" PRIMARY KEY("replay_id","source","window_start","job_id")
);
--> statement-breakpoint
CREATE TABLE "_replay" (
	"id" integer GENERATED BY DEFAULT AS IDENTITY (sequence name "_replay_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"source" text COLLATE "C" NOT NULL,
	"kind" text NOT NULL,
	"extractors" text[] NOT NULL,
	"since" text,
	"until" text,
	"forced" boolean NOT NULL,
	"rewritten" integer NOT NULL,
	"diff" jsonb NOT NULL,
	"applied_at" timestamp with time zone NOT NULL,
	"typed_through" timestamp with time zone NOT NULL,
	"undone_at" timestamp with time zone,
	"expired_at" timestamp with time zone,
	CONSTRAINT "_one_replay_per_source" PRIMARY KEY("id","source")
);
--> statement-breakpoint
CREATE TABLE "scrape_run" (
	"id" integer PRIMARY KEY GENERATED ALWAYS AS IDENTITY (sequence name "scrape_run_id_seq" INCREMENT BY 1 MINVALUE 1 MAXVALUE 2147483647 START WITH 1 CACHE 1),
	"source" text COLLATE "C" NOT NULL,
	"window_label" text NOT NULL,
	"window_start" timestamp with time zone NOT NULL,
	"status" text NOT NULL,
	"limited" boolean DEFAULT false NOT NULL,
	"started_at" timestamp with time zone NOT NULL,
	"progress_at" timestamp with time zone NOT NULL,
	"finished_at" timestamp with time zone,
	"seen" integer DEFAULT 0 NOT NULL,
	"fetched" integer DEFAULT 0 NOT NULL,
	"landed" integer DEFAULT 0 NOT NULL,
	"duplicate" integer DEFAULT 0 NOT NULL,
	"skipped" integer DEFAULT 0 NOT NULL,
	"unchanged" integer DEFAULT 0 NOT NULL,
	"errors" integer DEFAULT 0 NOT NULL,
	"typed" integer DEFAULT 0 NOT NULL,
	"new" integer DEFAULT 0 NOT NULL,
	"reopened" integer DEFAULT 0 NOT NULL,
	"closed" integer DEFAULT 0 NOT NULL,
	"credits" integer DEFAULT 0 NOT NULL,
	"credits_wasted" integer DEFAULT 0 NOT NULL,
	"credits_saved" integer DEFAULT 0 NOT NULL,
	"load_lag_ms" integer DEFAULT 0 NOT NULL,
	"error" text,
	CONSTRAINT "status_is_known" CHECK (status in ('running', 'completed', 'interrupted', 'failed', 'abandoned'))
);
--> statement-breakpoint
CREATE TABLE "_assignment" (
	"queue" text PRIMARY KEY NOT NULL,
	"task" text NOT NULL,
	"brief" jsonb NOT NULL,
	"is_open" boolean DEFAULT true NOT NULL,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "_host_pace" (
	"host" text PRIMARY KEY NOT NULL,
	"last_request_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE TABLE "_stored_chunk" (
	"queue" text NOT NULL,
	"chunk" integer NOT NULL,
	"tally" jsonb,
	CONSTRAINT "_stored_once" PRIMARY KEY("queue","chunk")
);
--> statement-breakpoint
CREATE TABLE "_worker" (
	"name" text PRIMARY KEY NOT NULL,
	"concurrency" integer NOT NULL,
	"answers" jsonb NOT NULL,
	"expires_at" timestamp with time zone NOT NULL
);
--> statement-breakpoint
CREATE INDEX "_delivery_outstanding" ON "_delivery" USING btree ("source","job_id") WHERE state = 'outstanding';--> statement-breakpoint
CREATE UNIQUE INDEX "one_open_alert_per_topic" ON "scrape_alert" USING btree ("source","kind","topic") WHERE cleared_at is null;--> statement-breakpoint
CREATE INDEX "job_observation_latest" ON "job_observation" USING btree (series_id,observed_at desc,window_start desc);--> statement-breakpoint
CREATE INDEX "job_observation_latest_ok" ON "job_observation" USING btree (series_id,observed_at desc,window_start desc) WHERE parse_status = 'ok';--> statement-breakpoint
CREATE INDEX "_price_key_by_url" ON "_price_key" USING hash ("source_url");--> statement-breakpoint
CREATE INDEX "price_observation_latest" ON "price_observation" USING btree (series_id,observed_at desc,window_start desc);--> statement-breakpoint
CREATE INDEX "price_observation_latest_ok" ON "price_observation" USING btree (series_id,observed_at desc,window_start desc) WHERE parse_status = 'ok';--> statement-breakpoint
CREATE INDEX "_job_span_by_board" ON "_job_span" USING btree ("source","market","board","last_seen_at");--> statement-breakpoint
CREATE INDEX "_job_span_by_start" ON "_job_span" USING btree ("source","first_seen_at");--> statement-breakpoint
CREATE UNIQUE INDEX "one_pass_at_a_time" ON "listing_pass" USING btree ("source","market","board","started_at");--> statement-breakpoint
CREATE INDEX "dead_letter_by_job" ON "dead_letter" USING btree ("source","job_id");--> statement-breakpoint
CREATE INDEX "_untyped_by_source" ON "_untyped" USING btree ("source","id");--> statement-breakpoint
CREATE INDEX "scrape_run_by_source" ON "scrape_run" USING btree ("source","id");--> statement-breakpoint
-- Job ids are hashes, and do not compress.
ALTER TABLE "_untyped" ALTER COLUMN "job_ids" SET STORAGE EXTERNAL;--> statement-breakpoint
DO $$
BEGIN
	ALTER TABLE "scrape_raw" ALTER COLUMN "body" SET COMPRESSION lz4;
EXCEPTION WHEN feature_not_supported THEN
	NULL; -- A server built without lz4 keeps its default.
END
$$;
