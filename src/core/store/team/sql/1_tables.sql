-- Projects and annotations, in the shape that web-remarq's clients use. What exists already is kept.

create table if not exists public.projects (
  id uuid primary key default gen_random_uuid(),
  name text not null,
  origin text,
  secret_key_hash text not null unique,
  created_at timestamptz not null default now()
);

-- It runs as its owner, because the policy on projects calls it.
create or replace function public.current_project_id() returns uuid
language plpgsql stable security definer set search_path = '' as $$
declare
  offered text := nullif(current_setting('request.headers', true), '')::json ->> 'x-remarq-project-key';
begin
  return (select id from public.projects where secret_key_hash = encode(sha256(convert_to(offered, 'UTF8')), 'hex'));
end $$;

create table if not exists public.annotations (
  id text primary key,
  project_id uuid not null references public.projects on delete cascade,
  route text not null,
  viewport text not null,
  viewport_bucket integer not null,
  fingerprint jsonb not null,
  comment text not null,
  status text not null default 'pending',
  timestamp_ms bigint not null,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now()
);

-- `extras` holds the replies, the list of images and the comparison, so that one conditional update covers them all.
alter table public.annotations
  alter column project_id set default public.current_project_id(),
  add column if not exists lifecycle jsonb not null default '[]',
  add column if not exists quality_check jsonb,
  add column if not exists rev integer not null default 1,
  add column if not exists extras jsonb;

create index if not exists annotations_project_status_idx on public.annotations (project_id, status);

-- The rest is remarq's own. The API does not expose this schema; it reaches it through the remarq_ functions.
create schema if not exists remarq;

-- One row for each change, numbered in the order of the commits. A deletion has no status.
create table if not exists remarq.changes (
  project_id uuid not null references public.projects on delete cascade,
  cursor bigint not null,
  id text not null,
  status text,
  events jsonb not null,
  replies jsonb not null,
  -- How many annotations had each status afterwards, so that a total costs one row.
  totals jsonb not null,
  write_id text,
  primary key (project_id, cursor)
);

create index if not exists changes_by_annotation on remarq.changes (project_id, id);

-- What lists filter and sort by, derived from each annotation.
create table if not exists remarq.listing (
  project_id uuid not null references public.projects on delete cascade,
  id text collate "C" not null,
  position bigint not null,
  status text not null,
  timestamp_ms bigint not null,
  viewport_bucket integer not null,
  -- A route can be longer than an index entry.
  route_hash text not null,
  file text,
  author text,
  pending_since bigint,
  claim text,
  awaiting_answer boolean not null,
  words tsvector not null,
  primary key (project_id, id)
);

create index if not exists listing_by_age on remarq.listing (project_id, timestamp_ms, position);
create index if not exists listing_by_status on remarq.listing (project_id, status, timestamp_ms, position);
create index if not exists listing_by_route on remarq.listing (project_id, route_hash, timestamp_ms);
create index if not exists listing_queue on remarq.listing (project_id, pending_since, position)
  where pending_since is not null;
create index if not exists listing_claims on remarq.listing (project_id, claim) where claim is not null;
create index if not exists listing_questions on remarq.listing (project_id) where awaiting_answer;
create index if not exists listing_words on remarq.listing using gin (words);

create table if not exists remarq.images (
  project_id uuid not null default public.current_project_id() references public.projects on delete cascade,
  annotation text not null,
  id text not null,
  bytes bytea not null check (length(bytes) <= {{MAX_IMAGE_BYTES}}),
  primary key (project_id, annotation, id)
);

create table if not exists remarq.decks (
  project_id uuid not null default public.current_project_id() references public.projects on delete cascade,
  id text not null,
  revision bigint not null,
  deck jsonb not null,
  created_at timestamptz not null default clock_timestamp(),
  primary key (project_id, id)
);
