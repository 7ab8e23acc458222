-- The shape of a database after web-remarq's migrations 001 to 004, with the grants that Supabase adds by default.

create extension pgcrypto;

create table projects (
  id uuid primary key default gen_random_uuid(),
  name text not null,
  origin text,
  secret_key_hash text not null unique,
  created_at timestamptz not null default now()
);

create function current_project_id() returns uuid language sql stable security definer as $$
  select id from public.projects where secret_key_hash =
    encode(public.digest(nullif(current_setting('request.headers', true), '')::json ->> 'x-remarq-project-key', 'sha256'), 'hex')
$$;

create table annotations (
  id text primary key,
  project_id uuid not null default current_project_id() references projects on delete cascade,
  route text not null,
  viewport text not null,
  viewport_bucket integer not null,
  fingerprint jsonb not null,
  comment text not null,
  status text not null default 'pending',
  timestamp_ms bigint not null,
  created_at timestamptz not null default now(),
  updated_at timestamptz not null default now(),
  lifecycle jsonb not null default '[]',
  quality_check jsonb,
  rev integer not null default 1
);

create index on annotations (project_id, route);
create index on annotations (project_id, status);

alter table projects enable row level security;
alter table annotations enable row level security;
create policy projects_select on projects for select using (id = current_project_id());
create policy annotations_all on annotations using (project_id = current_project_id());
grant all on projects, annotations to anon, authenticated;
