-- Stops before anything changes if a name that this script uses is taken, or if a grant would open what is not remarq's.
-- Neither remarq nor web-remarq labels what it makes, so each object is known by its shape and by what it refers to.

declare
  callers_path text := current_setting('search_path');
  tables text[] := array[{{TABLES}}];
  indexes text[] := array[{{INDEXES}}];
  functions text[] := array[{{FUNCTIONS}}];
  triggers text[] := array[{{TRIGGERS}}];
  api_roles text[] := '{anon,authenticated}';
  own_condition text :=
    '^\((project_)?id = (\( SELECT )?public\.current_project_id\(\)( AS current_project_id\))?\)$';
  clashes text;
begin
  -- With no path, PostgreSQL writes every name with its schema.
  perform set_config('search_path', '', true);

  with shape (name, needed, optional) as (values
    ('public.projects',
      '{id uuid, name text, origin text, secret_key_hash text, created_at timestamp with time zone}'::text[],
      '{}'::text[]),
    ('public.annotations',
      '{id text, project_id uuid, route text, viewport text, viewport_bucket integer, fingerprint jsonb, comment text,
        status text, timestamp_ms bigint, created_at timestamp with time zone, updated_at timestamp with time zone}',
      '{lifecycle jsonb, quality_check jsonb, rev integer, extras jsonb}'),
    ('remarq.changes',
      '{project_id uuid, cursor bigint, id text, status text, events jsonb, replies jsonb, totals jsonb, write_id text}',
      '{}'),
    ('remarq.listing',
      '{project_id uuid, id text, position bigint, status text, timestamp_ms bigint, viewport_bucket integer,
        route_hash text, file text, author text, pending_since bigint, claim text, awaiting_answer boolean,
        words tsvector}',
      '{}'),
    ('remarq.images', '{project_id uuid, annotation text, id text, bytes bytea}', '{}'),
    ('remarq.decks', '{project_id uuid, id text, revision bigint, deck jsonb, created_at timestamp with time zone}', '{}')
  ),
  routine as (
    select oid, pronamespace::regnamespace::text as schema, pronamespace::regnamespace || '.' || proname as name,
      pronargs, prosrc
    from pg_proc where pronamespace::regnamespace::text in ('public', 'remarq')
  ),
  relation as (
    select oid, relnamespace::regnamespace::text as schema, relnamespace::regnamespace || '.' || relname as name, relkind,
      array(select attname || ' ' || format_type(atttypid, atttypmod) from pg_attribute
        where attrelid = pg_class.oid and attnum > 0 and not attisdropped) as columns
    from pg_class where relnamespace::regnamespace::text in ('public', 'remarq')
  ),
  policy as (
    select *, coalesce(pg_get_expr(polqual, polrelid) ~ own_condition, true)
      and coalesce(pg_get_expr(polwithcheck, polrelid) ~ own_condition, true) as is_own
    from pg_policy
  ),
  own_schema as (
    select from routine where name = 'remarq.project' and prosrc ~ 'unknown_project_key'
  ),
  own_routine as (
    select * from routine where name = any (functions) and case
      when schema = 'remarq' then exists (select from own_schema)
      when name = 'public.current_project_id' then pronargs = 0 and prosrc ~ 'x-remarq-project-key'
      else prosrc ~ 'remarq\.(project|views)\(' end
  ),
  -- Both tools make the tables together with the function that reads the key. A team may have added a column since,
  -- and then the policy tells its table from an app's.
  own_table as (
    select relation.* from relation join shape using (name)
    where relkind = 'r' and columns @> needed
      and exists (select from own_routine where name = 'public.current_project_id')
      and (schema = 'public' or exists (select from own_schema))
      and (columns <@ (needed || optional) or exists (select from policy where polrelid = relation.oid and is_own))
  ),
  own_index as (
    select indexrelid as oid from pg_index where indrelid in (select oid from own_table)
  ),
  foreign_relation as (
    select * from relation where oid not in (select oid from own_table union select oid from own_index)
  ),
  -- Of two functions with one name, at most one is remarq's.
  foreign_routine as (
    select * from routine
    where oid not in (select min(oid) from own_routine group by name having count(*) = 1)
  ),
  clash (object, reason) as (
    select 'schema remarq', 'is not remarq''s'
    where to_regnamespace('remarq') is not null and not exists (select from own_schema)
  union all
    select 'schema public', format('is closed to %s, and opening it would open what else it holds', role)
    from unnest(api_roles) as role
    where not has_schema_privilege(role, 'public', 'usage')
      and 'public' in (select schema from foreign_relation union select schema from foreign_routine)
  union all
    select pg_describe_object('pg_class'::regclass, oid, 0), 'is not remarq''s' from foreign_relation
    where name = any (tables || indexes) or schema = 'remarq' and relkind <> 'i'
  union all
    select pg_describe_object('pg_type'::regclass, oid, 0), 'has the name of a table of remarq''s' from pg_type
    where typrelid = 0 and typnamespace::regnamespace || '.' || typname = any (tables)
  union all
    select pg_describe_object('pg_proc'::regclass, oid, 0), 'is not remarq''s, or shares its name' from foreign_routine
    where name = any (functions) or schema = 'remarq'
  union all
    select format('column %s.%s', name, split_part(wanted, ' ', 1)), 'is not remarq''s'
    from own_table join shape using (name), unnest(optional) as wanted, unnest(columns) as present
    where split_part(present, ' ', 1) = split_part(wanted, ' ', 1)
      and (present <> wanted or wanted = 'extras jsonb' and not exists (select from own_routine where name ~ 'remarq'))
  union all
    select pg_describe_object('pg_class'::regclass, inhrelid, 0), 'inherits from a table that this script alters'
    from pg_inherits where inhparent in (select oid from own_table)
  union all
    select pg_describe_object('pg_trigger'::regclass, oid, 0), 'is not remarq''s' from pg_trigger
    where tgrelid = to_regclass('public.annotations') and tgname = any (triggers)
      and tgfoid not in (select oid from own_routine)
  union all
    select pg_describe_object('pg_policy'::regclass, policy.oid, 0), 'would let the API reach rows without a project key'
    from policy join relation on relation.oid = polrelid
    where name = any (tables) and polpermissive and not is_own and exists (
      select from unnest(polroles) as admitted, unnest(api_roles) as role
      where case admitted when 0 then true else pg_has_role(role, admitted, 'usage') end)
  )
  select string_agg(format('  %s %s', object, reason), e'\n' order by object, reason) into clashes from clash;

  if clashes is not null then
    raise using errcode = 'duplicate_object',
      message = e'remarq changed nothing, because this database holds objects that clash with its own:\n' || clashes,
      hint = 'Give remarq a Supabase project of its own, or rename or remove these, and run the script again.';
  end if;
  perform set_config('search_path', callers_path, true);
end;
