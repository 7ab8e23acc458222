-- Annotations as a page sees them, for the overlay on a site that has no remarq program behind it.

-- The steps that a person may take, generated from remarq's lifecycle. `room` is the longest history that allows one.
create or replace function remarq.steps()
returns table (action text, needs text[], makes text, event text, room integer, is_verdict boolean)
language sql immutable set search_path = '' as $$
  values
    {{STEPS}}
$$;

-- The place of the last claimed fix in the history, from 0.
create or replace function remarq.last_fix(a public.annotations) returns integer
language sql immutable set search_path = '' as $$
  select max(place)::integer - 1 from jsonb_array_elements(a.lifecycle) with ordinality as events (event, place)
  where event ->> 'type' = 'fix_claimed'
$$;

-- A fix that another client recorded has no revision, so any change since `seen` may be that fix.
create or replace function remarq.was_fixed_after(a public.annotations, seen bigint) returns boolean
language sql immutable set search_path = '' as $$
  select fix is not null and least(remarq.whole(a.lifecycle -> fix -> 'rev'), a.rev) > seen
  from remarq.last_fix(a) as fix
$$;

create or replace function remarq.now_ms() returns bigint
language sql stable set search_path = '' as $$
  select (extract(epoch from now()) * 1000)::bigint
$$;

-- An agent gave up, and no person has answered that.
create or replace function remarq.has_failed(a public.annotations) returns boolean
language sql immutable set search_path = '' as $$
  select a.status = 'pending' and last @> '{"actor": "agent", "released": true}'
    and coalesce(last ->> 'label', 'failed') = 'failed'
    and not (a.extras is null and coalesce(remarq.whole(last -> 'rev') < a.rev, false))
    and not exists (
      select from jsonb_array_elements(remarq.list(a.extras -> 'thread') || remarq.list(a.extras -> 'amendments')) as said
      where said ->> 'actor' is distinct from 'agent' and remarq.whole(said -> 'events') >= jsonb_array_length(a.lifecycle))
  from (select a.lifecycle -> -1 as last) as history
$$;

create or replace function remarq.view(a public.annotations) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  last_heard bigint;
begin
  a := remarq.modern(a);
  last_heard := greatest(
    remarq.whole(a.lifecycle -> -1 -> 'timestamp'), remarq.whole(a.extras -> 'thread' -> -1 -> 'timestamp'));
  return jsonb_build_object(
    'annotation', jsonb_build_object('id', a.id, 'comment', a.comment, 'fingerprint', a.fingerprint, 'route', a.route,
      'viewport', a.viewport, 'viewportBucket', a.viewport_bucket, 'timestamp', a.timestamp_ms, 'status', a.status,
      'lifecycle', a.lifecycle, 'rev', a.rev)
      || case when a.quality_check is null then '{}' else jsonb_build_object('qualityCheck', a.quality_check) end,
    'actions', array(select action from remarq.steps()
      where a.status = any (needs) and jsonb_array_length(a.lifecycle) < room)
      || case when remarq.has_failed(a) then '{retry}'::text[] end
      || case when a.status = 'draft' and remarq.list(a.extras -> 'images') <> '[]' then '{detach}'::text[] end
      || '{reply,edit,delete}'::text[],
    'thread', remarq.list(a.extras -> 'thread'),
    'images', remarq.list(a.extras -> 'images'),
    'comparison', case when remarq.whole(a.extras -> 'comparison' -> 'fix') = remarq.last_fix(a)
      then a.extras -> 'comparison' end,
    'amendments', remarq.list(a.extras -> 'amendments'),
    'failed', remarq.has_failed(a),
    'awaitingAnswer', remarq.is_awaiting_answer(a),
    'stalled', a.status = 'in_progress' and not remarq.is_awaiting_answer(a)
      and remarq.now_ms() - last_heard >= {{SILENCE_MS}});
end $$;

-- A page could not draw the others, and they must not keep it from drawing the rest.
create or replace function remarq.views(rows jsonb) returns jsonb
language sql stable set search_path = '' as $$
  select coalesce(jsonb_agg(remarq.view(a)), '[]') from jsonb_populate_recordset(null::public.annotations, rows) as a
  where a.id ~ '{{ID_PATTERN}}' and a.status in ({{STATUSES}}, 'resolved')
    and jsonb_typeof(a.fingerprint -> 'tagName') = 'string' and jsonb_typeof(a.fingerprint -> 'domPath') = 'string'
    and jsonb_typeof(a.fingerprint -> 'stableClasses') = 'array'
    and not jsonb_path_exists(a.lifecycle, 'strict $[*] ? (@.type() != "object")', silent => true)
$$;

-- Every annotation, oldest first: {projectId, views, cursor, next}. Pass `next` as `after` until it is null.
create or replace function public.remarq_snapshot(after jsonb) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_build_object('projectId', remarq.project(), 'views', remarq.views(page -> 'rows'),
    'cursor', page -> 'head' -> 'cursor', 'next', page -> 'next')
  from public.remarq_query(jsonb_build_object('after', after, 'limit', 200)) as page
$$;

-- What changed after a cursor: {views, deleted, cursor, more}.
create or replace function public.remarq_news(after bigint) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  changes jsonb := public.remarq_changes(after, 200);
  ids text[] := array(select distinct change ->> 'id' from jsonb_array_elements(changes) as change);
begin
  return jsonb_build_object('views', remarq.views(public.remarq_rows(ids)),
    'deleted', array(
      select gone from unnest(ids) as gone where not exists (select from public.annotations where id = gone)),
    'cursor', after + jsonb_array_length(changes), 'more', jsonb_array_length(changes) = 200);
end $$;
