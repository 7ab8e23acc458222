-- Writing, for the remarq program, which applies the rules itself.

create or replace function remarq.create_row(a public.annotations) returns boolean
language plpgsql set search_path = '' as $$
begin
  insert into public.annotations (id, route, viewport, viewport_bucket, fingerprint, comment, status, timestamp_ms,
    lifecycle, quality_check, rev, extras)
  values (a.id, a.route, a.viewport, a.viewport_bucket, a.fingerprint, a.comment, a.status, a.timestamp_ms,
    a.lifecycle, a.quality_check, a.rev, a.extras)
  on conflict do nothing;
  if found then
    return true;
  elsif not exists (select from public.annotations where id = a.id) then
    perform remarq.refuse(409, 'id_taken', format('another project in this database has the id %s', a.id));
  end if;
  return false;
end $$;

create or replace function remarq.update_row(next public.annotations, expected bigint) returns boolean
language plpgsql set search_path = '' as $$
begin
  update public.annotations
  set (route, viewport, viewport_bucket, fingerprint, comment, status, timestamp_ms,
       lifecycle, quality_check, rev, extras)
    = (next.route, next.viewport, next.viewport_bucket, next.fingerprint, next.comment, next.status, next.timestamp_ms,
       next.lifecycle, next.quality_check, next.rev, next.extras),
    updated_at = now()
  where id = next.id and rev = expected;
  return found;
end $$;

create or replace function remarq.put_image(subject text, image text, content bytea) returns void
language sql set search_path = '' as $$
  insert into remarq.images (annotation, id, bytes) values (subject, image, content)
  on conflict (project_id, annotation, id) do update set bytes = excluded.bytes
$$;

-- Makes every swap or none, and answers {won, head}. A repeat of `write_id` reads its first result from the log.
create or replace function public.remarq_swap(swaps jsonb, write_id text) returns jsonb
language plpgsql set search_path = '' as $$
declare
  project uuid := remarq.project();
  swap jsonb;
  current public.annotations;
  won boolean := true;
begin
  perform remarq.take_turn(project);
  if exists (select from remarq.changes as c
    where project_id = project and id = swaps -> 0 ->> 'id' and c.write_id = remarq_swap.write_id)
  then
    return jsonb_build_object('won', true, 'head', public.remarq_head());
  end if;
  perform set_config('remarq.write_id', write_id, true);
  begin
    for swap in select jsonb_array_elements(swaps) loop
      case swap ->> 'do'
      when 'create' then
        won := remarq.create_row(jsonb_populate_record(null::public.annotations, swap -> 'columns'));
      when 'update' then
        select * into current from public.annotations where id = swap ->> 'id';
        won := remarq.update_row(jsonb_populate_record(current, swap -> 'columns'), (swap -> 'rev')::bigint);
      when 'delete' then
        delete from public.annotations where id = swap ->> 'id' and rev = (swap -> 'rev')::bigint;
        won := found;
      when 'image' then
        perform remarq.put_image(swap ->> 'id', swap ->> 'image', decode(swap ->> 'bytes', 'base64'));
      end case;
      if not won then
        raise sqlstate 'RQ001';
      end if;
    end loop;
  exception when sqlstate 'RQ001' then
    -- Leaving the block this way undid the swaps before the lost one.
  end;
  return jsonb_build_object('won', won, 'head', public.remarq_head());
end $$;

create or replace function public.remarq_swap_deck(deck_id text, expected bigint, saved jsonb) returns boolean
language plpgsql set search_path = '' as $$
declare
  project uuid := remarq.project();
begin
  if saved is null then
    delete from remarq.decks where project_id = project and id = deck_id and revision = expected;
  elsif expected is null then
    insert into remarq.decks (id, revision, deck) values (deck_id, (saved -> 'revision')::bigint, saved -> 'deck')
    on conflict do nothing;
  else
    update remarq.decks set revision = (saved -> 'revision')::bigint, deck = saved -> 'deck'
    where project_id = project and id = deck_id and revision = expected;
  end if;
  return found;
end $$;
