-- Row security confines every statement to the project whose key the request carries.

do $$
declare
  guarded record;
  routine text;
  api_role text;
begin
  for guarded in select name::regclass as name, owner, rights from (values
    ('public.projects', 'id', 'select'),
    ('public.annotations', 'project_id', 'all'),
    ('remarq.changes', 'project_id', 'select'),
    ('remarq.listing', 'project_id', 'select'),
    ('remarq.images', 'project_id', 'all'),
    ('remarq.decks', 'project_id', 'all')) as tables (name, owner, rights)
  loop
    execute format('alter table %s enable row level security', guarded.name);
    -- A table that has policies keeps them.
    if not exists (select from pg_policy where polrelid = guarded.name) then
      execute format('create policy own_project on %s for %s using (%I = (select public.current_project_id()))',
        guarded.name, guarded.rights, guarded.owner);
    end if;
    execute format('grant %s on %s to anon, authenticated',
      replace(guarded.rights, 'all', 'select, insert, update, delete'), guarded.name);
  end loop;

  foreach routine in array array[{{FUNCTIONS}}]
  loop
    execute format('grant execute on function %s to anon, authenticated', routine);
  end loop;

  foreach api_role in array array['anon', 'authenticated']
  loop
    if not has_schema_privilege(api_role, 'public', 'usage') then
      execute format('grant usage on schema public to %I', api_role);
    end if;
  end loop;
end $$;

grant usage on schema remarq to anon, authenticated;
revoke execute on function remarq.log from public, anon, authenticated;

notify pgrst, 'reload schema';
