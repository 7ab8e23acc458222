-- The limits of what a page sends. A refusal names the field.

create or replace function remarq.require(holds boolean, field text, rule text) returns void
language plpgsql set search_path = '' as $$
begin
  if holds is not true then
    perform remarq.refuse(400, 'invalid_input', format('%s must be %s', field, rule));
  end if;
end $$;

-- Length counts as in JavaScript, where a character beyond U+FFFF is two. With `optional`, null passes.
create or replace function remarq.check_text(
  value jsonb, field text, fewest integer, most integer, optional boolean = false)
returns void language sql set search_path = '' as $$
  select remarq.require(optional and coalesce(value, 'null') = 'null' or jsonb_typeof(value) = 'string'
    and length(regexp_replace(value #>> '{}', '[\U00010000-\U0010ffff]', '..', 'g')) between fewest and most,
    field, format('text of %s to %s characters', fewest, most))
$$;

create or replace function remarq.check_list(value jsonb, field text, most integer) returns setof jsonb
language sql set search_path = '' as $$
  select remarq.require(jsonb_typeof(value) = 'array' and remarq.list(value) -> most is null,
    field, format('a list of 0 to %s items', most));
  select jsonb_array_elements(value)
$$;

create or replace function remarq.check_fingerprint(fingerprint jsonb) returns void
language plpgsql set search_path = '' as $$
begin
  perform remarq.check_text(fingerprint -> 'tagName', 'fingerprint.tagName', 1, 64),
    remarq.check_text(fingerprint -> 'domPath', 'fingerprint.domPath', 0, 4096),
    remarq.require(fingerprint -> 'siblingIndex' = '-1' or remarq.whole(fingerprint -> 'siblingIndex') >= 0,
      'fingerprint.siblingIndex', 'a whole number');
  perform remarq.check_text(class, 'fingerprint.stableClasses', 0, 256)
    from remarq.check_list(fingerprint -> 'stableClasses', 'fingerprint.stableClasses', 200) as class;
  perform remarq.check_text(fingerprint -> key, 'fingerprint.' || key, 0, {{MAX_TEXT}}, true)
    from unnest(array[{{FINGERPRINT_TEXTS}}]) as key;
  perform remarq.check_text(class, 'fingerprint.rawClasses', 0, {{MAX_TEXT}})
    from remarq.check_list(coalesce(nullif(fingerprint -> 'rawClasses', 'null'), '[]'),
      'fingerprint.rawClasses', 1000) as class;
  perform remarq.check_text(module -> key, 'fingerprint.cssModules.' || key, 0, {{MAX_TEXT}})
    from remarq.check_list(coalesce(nullif(fingerprint -> 'cssModules', 'null'), '[]'),
      'fingerprint.cssModules', 1000) as module, unnest('{raw,moduleHint,localName}'::text[]) as key;
end $$;

-- Gives the check of a comment, or null when there is none.
create or replace function remarq.quality_check(given jsonb) returns jsonb
language plpgsql set search_path = '' as $$
begin
  if coalesce(given, 'null') = 'null' then
    return null;
  end if;
  perform remarq.require(given ->> 'score' in ({{SCORES}}), 'qualityCheck.score', 'a score'),
    remarq.require(given ->> 'refinedBy' in ('designer', 'auto'), 'qualityCheck.refinedBy', 'one of designer, auto'),
    remarq.require(remarq.whole(given -> 'timestamp') <= {{MAX_INTEGER}}, 'qualityCheck.timestamp', 'a whole number'),
    remarq.check_text(given -> 'suggestedRewrite', 'qualityCheck.suggestedRewrite', 0, {{MAX_COMMENT}}, true);
  perform remarq.check_text(item, 'qualityCheck.' || key, 0, {{MAX_COMMENT}})
    from unnest('{issues,clarifyingQuestions}'::text[]) as key,
      remarq.check_list(given -> key, 'qualityCheck.' || key, 50) as item;
  return given;
end $$;
