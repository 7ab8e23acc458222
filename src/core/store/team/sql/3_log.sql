-- The change log and the listing. Triggers keep them, so every client's writes count.

-- A project's writers take turns until they commit. So cursors rise in the order of the commits, and a reader that
-- has seen one cursor can never be overtaken by a lower one.
create or replace function remarq.take_turn(project uuid) returns void
language sql set search_path = '' as $$
  select pg_advisory_xact_lock(1817, hashtext(project::text))
$$;

create or replace function remarq.log(earlier public.annotations, later public.annotations) returns void
language plpgsql set search_path = '' as $$
declare
  project uuid := coalesce(later.project_id, earlier.project_id);
  subject text := coalesce(later.id, earlier.id);
  head bigint;
  counts jsonb;
  latest jsonb;
begin
  -- Deleting a project deletes its annotations, and its log with them.
  if not exists (select from public.projects where id = project) then
    return;
  end if;
  perform remarq.take_turn(project);
  earlier := remarq.modern(earlier);
  later := remarq.modern(later);
  latest := later.lifecycle -> -1;

  select cursor, totals into head, counts from remarq.changes where project_id = project order by cursor desc limit 1;
  head := coalesce(head, 0) + 1;
  counts := coalesce(counts, '{}');
  if earlier.id is not null then
    counts := counts || jsonb_build_object(earlier.status, (counts -> earlier.status)::bigint - 1);
  end if;
  if later.id is not null then
    counts := counts || jsonb_build_object(later.status, coalesce((counts -> later.status)::bigint, 0) + 1);
  end if;
  insert into remarq.changes values (project, head, subject, later.status,
    remarq.added(earlier.lifecycle, later.lifecycle),
    remarq.added(earlier.extras -> 'thread', later.extras -> 'thread'),
    counts, nullif(current_setting('remarq.write_id', true), ''));

  delete from remarq.images where project_id = project and annotation = subject
    and not remarq.list(later.extras -> 'images') @> jsonb_build_array(jsonb_build_object('id', id));
  if later.id is null then
    delete from remarq.listing where project_id = project and id = subject;
    return;
  end if;
  insert into remarq.listing as listed values (
    project, subject, head, later.status, later.timestamp_ms, later.viewport_bucket, md5(later.route),
    remarq.file(later.fingerprint),
    lower(jsonb_path_query_first(later.lifecycle, '$[*] ? (@.type == "created")') ->> 'actorName'),
    case when later.status = 'pending' then coalesce(
      case when latest ->> 'type' <> 'created' then remarq.whole(latest -> 'timestamp') end, later.timestamp_ms) end,
    case when later.status = 'in_progress' then left(latest ->> 'opId', {{MAX_OPERATION_ID}}) end,
    remarq.is_awaiting_answer(later), remarq.words(later))
  on conflict (project_id, id) do update set
    (status, timestamp_ms, viewport_bucket, route_hash, file, author, pending_since, claim, awaiting_answer, words) =
    (excluded.status, excluded.timestamp_ms, excluded.viewport_bucket, excluded.route_hash, excluded.file,
     excluded.author, excluded.pending_since, excluded.claim, excluded.awaiting_answer, excluded.words);
end $$;

create or replace function remarq.on_row() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  if (old.id, old.project_id) <> (new.id, new.project_id) then
    perform remarq.log(old, null), remarq.log(null, new);
  else
    perform remarq.log(old, new);
  end if;
  return null;
end $$;

-- The turn comes before any row's lock, or two writers could each wait for the other.
create or replace function remarq.on_statement() returns trigger
language plpgsql security definer set search_path = '' as $$
begin
  perform remarq.take_turn(public.current_project_id());
  if tg_op = 'TRUNCATE' then
    perform remarq.log(a, null) from public.annotations as a;
  end if;
  return null;
end $$;

-- Older clients write without a revision, and a conditional update must still notice them.
create or replace function remarq.on_same_revision() returns trigger
language plpgsql set search_path = '' as $$
begin
  new.rev := old.rev + 1;
  return new;
end $$;

create or replace trigger remarq_turn before insert or update or delete or truncate on public.annotations
  for each statement execute function remarq.on_statement();
create or replace trigger remarq_revision before update on public.annotations
  for each row when (new.rev = old.rev and new is distinct from old) execute function remarq.on_same_revision();
create or replace trigger remarq_log after insert or update or delete on public.annotations
  for each row execute function remarq.on_row();

-- Annotations from before this script.
do $$
declare
  unlisted public.annotations;
begin
  for unlisted in select * from public.annotations as a
    where not exists (select from remarq.listing as l where l.project_id = a.project_id and l.id = a.id collate "C")
    order by timestamp_ms, created_at, id
  loop
    perform remarq.log(null, unlisted);
  end loop;
end $$;
