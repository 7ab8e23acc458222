-- Reading. Each function answers with one JSON value, which the API's row cap does not cut.

-- The API turns the code PTnnn into the HTTP status nnn.
create or replace function remarq.refuse(status integer, code text, message text) returns void
language plpgsql set search_path = '' as $$
begin
  raise using errcode = 'PT' || status, message = message, hint = code;
end $$;

-- Row security alone would show a wrong key an empty project.
create or replace function remarq.project() returns uuid
language plpgsql stable set search_path = '' as $$
declare
  project uuid := public.current_project_id();
begin
  if project is null then
    perform remarq.refuse(403, 'unknown_project_key', 'no project has this key');
  end if;
  return project;
end $$;

create or replace function public.remarq_head() returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  project uuid := remarq.project();
begin
  return coalesce((select jsonb_build_object('cursor', cursor, 'totals', totals)
    from remarq.changes where project_id = project order by cursor desc limit 1), '{"cursor": 0, "totals": {}}');
end $$;

create or replace function public.remarq_changes(after bigint, most integer) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  project uuid := remarq.project();
begin
  return (select coalesce(jsonb_agg(change order by cursor), '[]') from (
    select cursor, id, status, events, replies from remarq.changes
    where project_id = project and cursor > after and cursor <= after + least(most, {{PAGE}})) as change);
end $$;

create or replace function public.remarq_was_deleted(annotation text) returns boolean
language sql stable set search_path = '' as $$
  select exists (select from remarq.changes
    where project_id = (select remarq.project()) and id = annotation and status is null)
$$;

-- Every word must occur, as a word or the start of one. It runs as its owner, since PostgreSQL uses no text index
-- under row security, so it names the project itself.
create or replace function remarq.matches(search text) returns table (id text, rank real)
language plpgsql stable security definer set search_path = '' as $$
declare
  wanted tsquery := (select to_tsquery('simple', string_agg('(' || replace(phrase, ' ', ' <-> ') || ':*)', ' & '))
    from regexp_split_to_table(search, '[\s"]+') as word, remarq.plain_words(word) as phrase where phrase <> '');
begin
  return query execute 'select id, ts_rank(words, $2) from remarq.listing where project_id = $1 and words @@ $2'
    using remarq.project(), wanted;
end $$;

-- Answers {rows, total, next, head, standing}. Pass `next` as `after` for the rows that follow.
create or replace function public.remarq_query(query jsonb) returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  project uuid := remarq.project();
  head jsonb := public.remarq_head();
  most integer := least((query ->> 'limit')::bigint, {{PAGE}});
  sorting text := coalesce(query ->> 'order', 'oldest');
  source text := 'remarq.listing';
  filter text := format('project_id = %L', project);
  narrowing text;
  files text[];
  authors text[];
  keys text;
  total bigint;
  ids text[];
  last jsonb;
begin
  if remarq.list(query -> 'statuses') <> '[]' and sorting <> 'queue' then
    filter := filter || format(' and status in (%s)',
      (select string_agg(quote_literal(name), ', ') from jsonb_array_elements_text(query -> 'statuses') as name));
  end if;
  -- Folding is slow, so it is done once for each distinct value.
  if query ->> 'file' is not null then
    files := array(select file from (select distinct file from remarq.listing where project_id = project offset 0) as known
      where strpos(remarq.folded(file), remarq.folded(query ->> 'file')) > 0);
  end if;
  if query ->> 'author' is not null then
    authors := array(select author
      from (select distinct coalesce(author, '') as author from remarq.listing where project_id = project offset 0) as known
      where remarq.folded(coalesce(nullif(author, ''), '{{NAMELESS}}')) = remarq.folded(query ->> 'author'));
  end if;
  narrowing := concat(
    ' and route_hash = ' || quote_literal(md5(query ->> 'route')),
    ' and viewport_bucket = ' || (query ->> 'viewportBucket')::bigint,
    ' and file = any (' || quote_literal(files) || '::text[])',
    ' and strpos(id, ' || quote_literal(query ->> 'idPart') || ') > 0',
    ' and coalesce(author, '''') = any (' || quote_literal(authors) || '::text[])',
    ' and claim = ' || quote_literal(query ->> 'claimedBy'),
    case when query -> 'awaitingAnswer' = 'true' then ' and awaiting_answer' end);
  if query ->> 'search' is not null then
    source := format('remarq.listing join remarq.matches(%L) using (id)', query ->> 'search');
  end if;
  filter := filter || narrowing || case sorting when 'queue' then ' and pending_since is not null' else '' end;

  if narrowing = '' and query ->> 'search' is null then
    select coalesce(sum(count::bigint), 0) into total from jsonb_each_text(head -> 'totals') as totals (status, count)
    where remarq.list(query -> 'statuses') = '[]' or query -> 'statuses' ? status;
  else
    execute format('select count(*) from %s where %s', source, filter) into total;
  end if;

  keys := case
    when sorting = 'newest' then 'timestamp_ms, id'
    when sorting = 'queue' then 'pending_since, position'
    when sorting = 'relevance' and query ->> 'search' is not null then '(rank * -1e6)::bigint, position'
    else 'timestamp_ms, position' end;
  if query ->> 'after' is not null then
    filter := filter || format(' and (%s) %s (%L, %L)',
      keys, case sorting when 'newest' then '<' else '>' end, query -> 'after' ->> 0, query -> 'after' ->> 1);
  end if;
  execute format('select array_agg(id), jsonb_agg(place) -> -1 from (
      select id, jsonb_build_array(%s) as place from %s where %s order by %s limit %s offset %s) as page',
    keys, source, filter, case sorting when 'newest' then 'timestamp_ms desc, id desc' else keys end,
    most, coalesce((query ->> 'offset')::bigint, 0)) into ids, last;

  return jsonb_build_object('total', total, 'head', head, 'rows', public.remarq_rows(ids),
    'next', case when cardinality(ids) = most then last end,
    'standing', public.remarq_rows(array(
      select id from remarq.listing where project_id = project and claim = query ->> 'standing' limit 1)) -> 0);
end $$;

-- Those that exist, in the order asked for.
create or replace function public.remarq_rows(ids text[]) returns jsonb
language plpgsql stable set search_path = '' as $$
begin
  perform remarq.project();
  return (select coalesce(jsonb_agg(stored order by place), '[]')
    from unnest(ids) with ordinality as wanted (id, place),
      lateral (select * from public.annotations as a where a.id = wanted.id collate "default" limit 1) as stored);
end $$;

create or replace function public.remarq_image(annotation text, image text) returns text
language sql stable set search_path = '' as $$
  select translate(encode(bytes, 'base64'), e'\n', '') from remarq.images as i
  where project_id = (select remarq.project()) and i.annotation = remarq_image.annotation and id = image
$$;

create or replace function public.remarq_decks() returns jsonb
language plpgsql stable set search_path = '' as $$
declare
  project uuid := remarq.project();
begin
  return (select coalesce(jsonb_agg(jsonb_build_object('deck', deck, 'revision', revision) order by created_at), '[]')
    from remarq.decks where project_id = project);
end $$;
