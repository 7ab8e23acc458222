-- What remarq derives from a row. Any client may have written it, so none of these fails on a malformed one.

create or replace function remarq.list(value jsonb) returns jsonb
language sql immutable set search_path = '' as $$
  select case jsonb_typeof(value) when 'array' then value else '[]' end
$$;

create or replace function remarq.whole(value jsonb) returns bigint
language sql immutable set search_path = '' as $$
  select case when value::text ~ '^[0-9]{1,16}$' then value::bigint end
$$;

-- Old rows have an empty history, or the status `resolved`.
create or replace function remarq.modern(a public.annotations) returns public.annotations
language plpgsql immutable set search_path = '' as $$
begin
  if a.id is not null and remarq.list(a.lifecycle) = '[]' then
    a.lifecycle := jsonb_build_array(
      jsonb_build_object('type', 'created', 'actor', 'designer', 'timestamp', a.timestamp_ms));
  end if;
  if a.status = 'resolved' then
    a.status := 'verified';
    a.lifecycle := a.lifecycle || jsonb_build_object('type', 'migrated', 'actor', null,
      'timestamp', coalesce(remarq.whole(a.lifecycle -> -1 -> 'timestamp'), a.timestamp_ms));
  end if;
  return a;
end $$;

-- The items of `later` past what it shares with `earlier`.
create or replace function remarq.added(earlier jsonb, later jsonb) returns jsonb
language plpgsql immutable set search_path = '' as $$
declare
  shared integer := 0;
begin
  while earlier -> shared = later -> shared loop
    shared := shared + 1;
  end loop;
  return (select coalesce(jsonb_agg(item order by place), '[]')
    from jsonb_array_elements(remarq.list(later)) with ordinality as items (item, place) where place > shared);
end $$;

create or replace function remarq.file(fingerprint jsonb) returns text
language sql immutable set search_path = '' as $$
  select replace(coalesce(
    substring(fingerprint ->> 'sourceLocation' from '^(.+){{POSITION}}'),
    substring(fingerprint ->> 'detectedSource' from '^(.+){{POSITION}}')), '\', '/')
$$;

create or replace function remarq.is_awaiting_answer(a public.annotations) returns boolean
language sql immutable set search_path = '' as $$
  select a.status = 'in_progress' and remarq.list(a.extras -> 'thread') @> jsonb_build_array(
    jsonb_build_object('question', true, 'events', jsonb_array_length(a.lifecycle)))
$$;

-- In lower case and without accents.
create or replace function remarq.folded(original text) returns text
language sql immutable set search_path = '' as $$
  select normalize(lower(regexp_replace(normalize(original, nfd), '[\u0300-\u036f]', '', 'g')), nfc)
$$;

-- Lower-case words without accents. In scripts that have no spaces, each character is a word.
create or replace function remarq.plain_words(original text) returns text
language sql immutable set search_path = '' as $$
  select trim(regexp_replace(
    regexp_replace(
      normalize(regexp_replace(normalize(lower(original), nfd), '[\u0300-\u036f]', '', 'g'), nfc),
      '([\u0e00-\u0e7f\u3040-\ud7af\uf900-\ufaff\uff66-\uff9f\U00020000-\U0003ffff])', ' \1 ', 'g'),
    '[^[:alnum:]]+', ' ', 'g'))
$$;

create or replace function remarq.words(a public.annotations) returns tsvector
language plpgsql immutable set search_path = '' as $$
declare
  names text := concat_ws(' ', remarq.file(a.fingerprint),
    coalesce(nullif(a.fingerprint ->> 'componentName', ''), a.fingerprint ->> 'detectedComponent'));
  replies text := (select string_agg(reply ->> 'message', ' ')
    from jsonb_array_elements(remarq.list(a.extras -> 'thread')) as reply);
  context text := concat_ws(' ',
    a.fingerprint ->> 'textContent', names, regexp_replace(names, '([[:upper:]])', ' \1', 'g'), replies);
begin
  -- A tsvector holds at most one megabyte.
  return setweight(to_tsvector('simple', remarq.plain_words(left(a.comment, {{MAX_COMMENT}}))), 'A')
    || setweight(to_tsvector('simple', remarq.plain_words(left(context, 60000))), 'C');
end $$;
