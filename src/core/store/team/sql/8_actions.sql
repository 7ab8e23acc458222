-- What a person does on a page. Each rule gives the row as it should become, or null for a repeat.

create or replace function remarq.signed(request jsonb, fields jsonb) returns jsonb
language sql stable set search_path = '' as $$
  select jsonb_strip_nulls(jsonb_build_object('actor', 'designer', 'timestamp', remarq.now_ms(),
    'actorName', case when request ->> 'actorName' ~ '\S' then request -> 'actorName' end,
    'opId', request -> 'operationId') || fields)
$$;

create or replace function remarq.new_row(subject text, request jsonb) returns public.annotations
language plpgsql set search_path = '' as $$
declare
  given jsonb := request -> 'annotation';
  a public.annotations;
begin
  perform remarq.require(subject ~ '{{ID_PATTERN}}', 'id', '{{ID_RULE}}'),
    remarq.require(given ->> 'status' in ('draft', 'pending'), 'annotation.status', 'one of draft, pending'),
    remarq.check_text(given -> 'comment', 'comment', 0, {{MAX_COMMENT}}),
    remarq.check_text(given -> 'route', 'route', 0, {{MAX_TEXT}}),
    remarq.require(given ->> 'viewport' ~ '^[0-9]{1,5}x[0-9]{1,5}$', 'viewport', 'a size such as 1280x720'),
    remarq.require(remarq.whole(given -> 'timestamp') between 1 and {{MAX_INTEGER}}, 'timestamp', 'a whole number'),
    remarq.check_fingerprint(given -> 'fingerprint');
  select subject, given ->> 'comment', given -> 'fingerprint', given ->> 'route', given ->> 'viewport',
    split_part(given ->> 'viewport', 'x', 1)::integer / 100 * 100, given ->> 'timestamp', given ->> 'status', 1,
    remarq.quality_check(given -> 'qualityCheck'),
    jsonb_build_array(remarq.signed(request, jsonb_build_object('type', 'created', 'timestamp', given -> 'timestamp')))
  into a.id, a.comment, a.fingerprint, a.route, a.viewport, a.viewport_bucket, a.timestamp_ms, a.status, a.rev,
    a.quality_check, a.lifecycle;
  return a;
end $$;

create or replace function remarq.step(a public.annotations, request jsonb, label text = null)
returns public.annotations language plpgsql set search_path = '' as $$
declare
  rule record;
  is_release boolean := request ->> 'action' = 'release';
begin
  select * into rule from remarq.steps() where action = request ->> 'action';
  if exists (select from jsonb_array_elements(a.lifecycle) as past where past -> 'opId' = request -> 'operationId'
    and past ->> 'type' = rule.event and (past @> '{"released": true}') = is_release)
  then
    return null;
  elsif a.status <> all (rule.needs) then
    perform remarq.refuse(409, 'invalid_transition',
      format('cannot %s %s: it is %s, not %s', rule.action, a.id, a.status, array_to_string(rule.needs, ' or ')));
  elsif jsonb_array_length(a.lifecycle) >= rule.room then
    perform remarq.refuse(409, 'history_full', format('cannot %s %s: its history is full', rule.action, a.id));
  elsif rule.is_verdict and remarq.was_fixed_after(a, (request -> 'rev')::bigint) then
    perform remarq.refuse(409, 'stale_verdict',
      format('cannot %s %s: a newer fix was claimed since you looked. Review that one.', rule.action, a.id));
  end if;
  a.status := rule.makes;
  a.lifecycle := a.lifecycle || remarq.signed(request, jsonb_build_object('type', rule.event, 'label', label,
    'reason', case when request ->> 'reason' ~ '\S' then request -> 'reason' end)
    || case when is_release then jsonb_build_object('released', true, 'rev', a.rev + 1) else '{}' end);
  return a;
end $$;

-- Notes what is neither a step nor a reply. Nobody else has acted on a draft. Past the limit the oldest note gives way.
create or replace function remarq.amended(a public.annotations, kind text, request jsonb) returns public.annotations
language plpgsql set search_path = '' as $$
declare
  notes jsonb := remarq.list(a.extras -> 'amendments')
    || (remarq.signed(request, jsonb_build_object('kind', kind, 'events', jsonb_array_length(a.lifecycle))) - '{actor,opId}'::text[]);
begin
  if a.status <> 'draft' then
    a.extras := coalesce(a.extras, '{}') || jsonb_build_object('amendments',
      case when jsonb_array_length(notes) > {{MAX_AMENDMENTS}} then notes - 0 else notes end);
  end if;
  return a;
end $$;

-- An edit leaves no event, so it is the text that tells a repeat from a conflict.
create or replace function remarq.edit(a public.annotations, request jsonb) returns public.annotations
language plpgsql set search_path = '' as $$
declare
  checked jsonb := remarq.quality_check(request -> 'qualityCheck');
  former jsonb := remarq.list(a.extras -> 'formerComments');
begin
  perform remarq.check_text(request -> key, key, 0, {{MAX_COMMENT}}) from unnest('{comment,previous}'::text[]) as key;
  if a.comment = request ->> 'comment' and a.quality_check is not distinct from checked then
    return null;
  elsif a.comment not in (request ->> 'previous', request ->> 'comment') then
    perform remarq.refuse(409, 'conflict',
      'the annotation changed since it was read; read it again and repeat the change');
  end if;
  if a.comment <> request ->> 'comment' and jsonb_array_length(former) < {{MAX_FORMER_COMMENTS}} then
    a.extras := coalesce(a.extras, '{}') || jsonb_build_object('formerComments',
      former || to_jsonb(left(encode(sha256(convert_to(a.comment, 'UTF8')), 'hex'), 16)));
  end if;
  if a.comment <> request ->> 'comment' then
    a := remarq.amended(a, 'edit', request);
  end if;
  a.comment := request ->> 'comment';
  a.quality_check := checked;
  return a;
end $$;

-- An answer to an open question puts the annotation back in the queue.
create or replace function remarq.reply(a public.annotations, request jsonb) returns public.annotations
language plpgsql set search_path = '' as $$
declare
  thread jsonb := remarq.list(a.extras -> 'thread');
  message jsonb := to_jsonb(regexp_replace(request ->> 'message', '^\s+|\s+$', '', 'g'));
begin
  perform remarq.check_text(given, 'message', 1, {{MAX_COMMENT}})
    from unnest(array[request -> 'message', message]) as given;
  if thread @> jsonb_build_array(jsonb_build_object('opId', request -> 'operationId')) then
    return null;
  end if;
  perform remarq.require(jsonb_array_length(thread) < {{MAX_REPLIES}} + (remarq.is_awaiting_answer(a) is true)::integer,
    'a thread', 'at most {{MAX_REPLIES}} replies long');
  if remarq.is_awaiting_answer(a) then
    a := remarq.step(a, jsonb_build_object('action', 'release', 'actorName', request -> 'actorName'), 'answered');
  end if;
  a.extras := coalesce(a.extras, '{}') || jsonb_build_object('thread', thread || remarq.signed(request,
    jsonb_build_object('message', message, 'events', jsonb_array_length(a.lifecycle))));
  return a;
end $$;

-- Records what the last fix changed, unless it was measured before that fix or after the verdict.
create or replace function remarq.compare(a public.annotations, request jsonb) returns public.annotations
language plpgsql set search_path = '' as $$
declare
  known jsonb := a.extras -> 'comparison';
  comparison jsonb := case when remarq.whole(known -> 'fix') = remarq.last_fix(a) then known else '{}' end
    || jsonb_build_object('fix', remarq.last_fix(a), 'changes', request -> 'changes');
begin
  perform remarq.check_text(change -> key, 'changes.' || key, 0, {{MAX_TEXT}})
    from remarq.check_list(request -> 'changes', 'changes', {{MAX_STYLE_CHANGES}}) as change,
      unnest('{property,before,after}'::text[]) as key;
  if a.status <> 'fixed_unverified' or remarq.last_fix(a) is null
    or remarq.was_fixed_after(a, (request -> 'rev')::bigint) or known = comparison
  then
    return null;
  end if;
  a.extras := coalesce(a.extras, '{}') || jsonb_build_object('comparison', comparison);
  return a;
end $$;

-- There is one picture from before and one from after, so a new one replaces the old.
create or replace function remarq.attach(a public.annotations, request jsonb) returns public.annotations
language plpgsql set search_path = '' as $$
declare
  bytes bytea := decode(request ->> 'bytes', 'base64');
  start text := encode(substring(bytes for 12), 'hex');
  media_type text := case when start ~ '^89504e47' then 'image/png' when start ~ '^ffd8ff' then 'image/jpeg'
    when start ~ '^52494646.{8}57454250' then 'image/webp' end;
  images jsonb := remarq.list(a.extras -> 'images');
begin
  perform remarq.require(request ->> 'image' ~ '{{ID_PATTERN}}', 'an image''s id', '{{ID_RULE}}'),
    remarq.require(request ->> 'kind' in ('reference', 'before', 'after'), 'kind', 'reference, before or after'),
    remarq.require(length(bytes) <= {{MAX_IMAGE_BYTES}}, 'an image',
      format('at most %s MiB', {{MAX_IMAGE_BYTES}} >> 20)),
    remarq.require(media_type is not null, 'an image', 'PNG, JPEG or WebP');
  if images @> jsonb_build_array(jsonb_build_object('id', request ->> 'image')) then
    return null;
  end if;
  images := jsonb_path_query_array(images, '$[*] ? (@.kind == "reference" || @.kind != $kind)',
    jsonb_build_object('kind', request -> 'kind')) || jsonb_build_object(
    'id', request ->> 'image', 'kind', request -> 'kind', 'mediaType', media_type, 'size', length(bytes));
  perform remarq.require(jsonb_array_length(images) <= {{MAX_IMAGES}}, 'the number of images',
      'at most {{MAX_IMAGES}}'),
    remarq.put_image(a.id, request ->> 'image', bytes);
  a.extras := coalesce(a.extras, '{}') || jsonb_build_object('images', images);
  return case when request ->> 'kind' = 'reference' then remarq.amended(a, 'image', request - 'actorName') else a end;
end $$;

-- Only from a draft: once it is submitted, an agent may have acted on the image.
create or replace function remarq.detach(a public.annotations, request jsonb) returns public.annotations
language plpgsql set search_path = '' as $$
declare
  images jsonb := remarq.list(a.extras -> 'images');
  removed jsonb := remarq.list(a.extras -> 'removedImages');
  wanted jsonb := jsonb_build_object('id', request -> 'imageId');
begin
  perform remarq.check_text(request -> 'imageId', 'imageId', 1, {{MAX_IMAGE_ID}});
  if not images @> jsonb_build_array(wanted) then
    return null;
  elsif a.status <> 'draft' then
    perform remarq.refuse(409, 'invalid_transition', format('cannot detach %s: it is %s, not draft', a.id, a.status));
  end if;
  a.extras := a.extras || jsonb_build_object('images', jsonb_path_query_array(images, '$[*] ? (@.id != $id)', wanted),
    'removedImages',
    case when jsonb_array_length(removed) < {{MAX_REMOVED_IMAGES}} then removed || (request -> 'imageId') else removed end);
  return a;
end $$;

-- Applies one action, and answers {replayed, view}. A refusal has its code in `hint`.
create or replace function public.remarq_act(annotation text, request jsonb) returns jsonb
language plpgsql set search_path = '' as $$
declare
  project uuid := remarq.project();
  name text := request ->> 'action';
  names text[] := '{create,edit,delete,reply,retry,compare,attach,detach}'::text[]
    || array(select action from remarq.steps());
  current public.annotations;
  next public.annotations;
begin
  perform remarq.require(name = any (names), 'action', 'one of ' || array_to_string(names, ', ')),
    remarq.require(octet_length((request - 'bytes')::text) <= 512 * 1024, 'the action', 'at most 512 KiB'),
    remarq.require(not jsonb_path_exists(request, 'strict $.**{{{MAX_DEPTH}}}'), 'the action', 'nested less deeply'),
    remarq.check_text(request -> 'operationId', 'operationId', 1, {{MAX_OPERATION_ID}}),
    remarq.check_text(request -> 'actorName', 'actorName', 0, {{MAX_ACTOR_NAME}}, true),
    remarq.check_text(request -> 'reason', 'reason', 0, {{MAX_REASON}}, true),
    remarq.require(name not in ('verify', 'reject', 'compare') or remarq.whole(request -> 'rev') >= 0,
      'rev', 'a whole number');
  if request ->> 'projectId' <> project::text then
    perform remarq.refuse(409, 'wrong_project', 'this action was made for another project');
  end if;
  perform remarq.take_turn(project);
  select * into current from public.annotations where id = annotation for update;
  current := remarq.modern(current);

  if name = 'delete' then
    delete from public.annotations where id = annotation;
    return '{"replayed": false, "view": null}';
  elsif name = 'create' then
    next := remarq.new_row(annotation, request);
    if current.id is null and public.remarq_was_deleted(annotation) then
      return '{"replayed": true, "view": null}';
    elsif current.lifecycle -> 0 -> 'opId' = request -> 'operationId' then
      next := null;
    elsif not remarq.create_row(next) then
      perform remarq.refuse(409, 'conflict', 'another annotation has this id');
    end if;
  elsif current.id is null then
    perform remarq.refuse(404, 'annotation_not_found', format('no annotation has the id %s', to_jsonb(annotation)));
  else
    next := case name
      when 'edit' then remarq.edit(current, request)
      when 'reply' then remarq.reply(current, request)
      when 'retry' then case when remarq.has_failed(current) then remarq.amended(current, 'retry', request) end
      when 'compare' then remarq.compare(current, request)
      when 'attach' then remarq.attach(current, request)
      when 'detach' then remarq.detach(current, request)
      else remarq.step(current, request) end;
    if next.id is not null then
      next.rev := current.rev + 1;
      perform remarq.update_row(next, current.rev);
    end if;
  end if;
  return jsonb_build_object('replayed', next.id is null,
    'view', remarq.view(case when next.id is null then current else next end));
end $$;
