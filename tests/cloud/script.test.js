// `remarq cloud sql` in a database that holds other things.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { printed, WEB_REMARQ } from './support/team.js';
import { createDatabase } from './support/teams.js';

const SCRIPT = printed('sql');
const LOOK_ALIKE = 'id uuid primary key, name text, origin text, secret_key_hash text, created_at timestamptz';
const appFunction = (signature, body = 'select null::uuid') =>
  `create function ${signature} returns uuid language sql as '${body}';`;

async function databaseWith(...scripts) {
  const database = await createDatabase();
  for (const script of scripts) await database.owner.query(script);
  return database;
}

/** Every definition, right and row. Newer versions put a random key into each dump. */
async function dump({ client }) {
  return (await client('pg_dump', [])).stdout.replace(/^\\(un)?restrict .*/gm, '');
}

/** The lines in which the script names what stopped it. */
async function clashes(connection) {
  const error = await connection.query(SCRIPT).then(
    () => assert.fail('the script did not stop'),
    (refusal) => refusal,
  );
  assert.match(error.message, /^remarq changed nothing/);
  assert.match(error.hint, /project of its own/);
  return error.message.split('\n  ').slice(1);
}

/** What the database holds, and then how each line of the refusal starts. */
const CLASHES = {
  "an app's table": ['create table projects (id uuid primary key, title text)', 'table public.projects'],
  "an app's table and its open policy": [
    `create table projects (id uuid primary key, title text); insert into projects values (gen_random_uuid(), 'Ours');
      create policy everyone on projects using (true)`,
    'policy everyone on table public.projects',
    'table public.projects',
  ],
  'a table with the very same columns': [`create table projects (${LOOK_ALIKE})`, 'table public.projects'],
  "look-alike columns beside remarq's function": [
    `${WEB_REMARQ}; drop table projects cascade; create table projects (${LOOK_ALIKE}, budget integer)`,
    'table public.projects',
  ],
  'both tables as web-remarq has them, but under another rule': [
    WEB_REMARQ.replace('x-remarq-project-key', 'x-tenant'),
    'function public.current_project_id()',
    'table public.annotations',
    'table public.projects',
  ],
  'other kinds of relation, and a type': [
    `create view annotations as select 1 as id; create type projects as enum ('a');
      create sequence annotations_project_status_idx`,
    'sequence public.annotations_project_status_idx',
    'type public.projects',
    'view public.annotations',
  ],
  "a view of web-remarq's table": [
    `${WEB_REMARQ}; alter table projects rename to tenants; create view projects as select * from tenants`,
    'view public.projects',
  ],
  "an app's function": [appFunction('current_project_id()'), 'function public.current_project_id()'],
  "overloads of remarq's functions": [
    `${SCRIPT} ${appFunction('current_project_id(member integer)')}
      ${appFunction('remarq_head(member integer)', 'select remarq.project()')}`,
    'function public.current_project_id(integer)',
    'function public.remarq_head()',
    'function public.remarq_head(integer)',
  ],
  "an app's schema": [
    'create schema remarq; create table remarq.notes (body text)',
    'schema remarq',
    'table remarq.notes',
  ],
  "an app's function in remarq's schema": [`${SCRIPT} ${appFunction('remarq.payroll()')}`, 'function remarq.payroll()'],
  "an app's columns on web-remarq's table": [
    `${WEB_REMARQ}; alter table annotations add column extras jsonb, alter column rev type numeric`,
    'column public.annotations.extras',
    'column public.annotations.rev',
  ],
  "an app's policies on web-remarq's table": [
    `${WEB_REMARQ}; create policy staff on annotations for select to authenticated using (true);
      create policy intake on annotations for insert with check (project_id = current_project_id() or true)`,
    'policy intake on table public.annotations',
    'policy staff on table public.annotations',
  ],
  'a table that inherits': [`${WEB_REMARQ}; create table archive () inherits (annotations)`, 'table public.archive'],
  'a public schema that was closed to the API': [
    `create table orders (id integer); grant select on orders to anon;
      revoke usage on schema public from public; grant usage on schema public to authenticated`,
    'schema public is closed to anon',
  ],
};

/** What the script must accept. */
const OWN = {
  'an empty database': '',
  'an empty public schema that was made anew': 'drop schema public; create schema public',
  "web-remarq's first migration, as it first was": `${WEB_REMARQ};
    alter table annotations drop lifecycle, drop quality_check, drop rev, alter project_id drop default;
    alter function current_project_id security invoker`,
  "web-remarq's second migration": `${WEB_REMARQ}; alter table annotations drop quality_check, drop rev`,
  "web-remarq's third migration": `${WEB_REMARQ}; alter table annotations drop rev`,
  "web-remarq's fourth migration, with a policy for each command": `${WEB_REMARQ};
    drop policy annotations_all on annotations;
    create policy reading on annotations for select using (project_id = current_project_id());
    create policy adding on annotations for insert with check (project_id = current_project_id());
    create policy changing on annotations for update using (project_id = current_project_id())
      with check (project_id = current_project_id());
    create policy deleting on annotations for delete using (project_id = current_project_id())`,
  "a team's additions that open nothing": `${SCRIPT}
    alter table projects add column channel text; create index on remarq.listing (author);
    create policy daytime on annotations as restrictive using (true);
    create policy reports on annotations to authenticator using (true)`,
};

describe('the script', { concurrency: 2 }, () => {
  for (const [name, [setup, ...expected]] of Object.entries(CLASHES)) {
    test(`stops at ${name}`, async () => {
      const database = await databaseWith(setup);
      const before = await dump(database);
      const named = await clashes(database.owner);
      const starts = named.map((line, index) => line.slice(0, expected[index]?.length));
      assert.deepEqual(starts, expected, named.join('\n'));
      assert.equal(await dump(database), before);
    });
  }

  for (const [name, setup] of Object.entries(OWN)) {
    test(`runs on ${name}, and a repeat changes nothing`, async () => {
      const database = await databaseWith(setup, SCRIPT);
      const once = await dump(database);
      await database.owner.query(SCRIPT);
      assert.equal(await dump(database), once);
      const asAnon = database.api.query('set role anon; select public.remarq_head()');
      await assert.rejects(asAnon, /no project has this key/);
    });
  }

  for (const settings of [[], ['--set', 'ON_ERROR_ROLLBACK=on']]) {
    test(`changes nothing in a psql that goes on after an error ${settings.join(' ')}`, async () => {
      const database = await databaseWith(appFunction('current_project_id()'));
      const before = await dump(database);
      const { stderr } = await database.client('psql', ['--no-psqlrc', ...settings], SCRIPT);
      assert.match(stderr, /function public\.current_project_id\(\) is not remarq's/);
      assert.equal(stderr.match(/ERROR/g).length, 1, stderr);
      assert.equal(await dump(database), before);
    });
  }

  test("leaves an app's other objects and their rights as they were", async () => {
    const database = await databaseWith(`create table orders (id serial); create policy everyone on orders using (true);
      create schema shop; create table shop.projects (title text);
      ${appFunction('remarq_payroll()')} revoke execute on function remarq_payroll from public;
      alter default privileges grant select on tables to authenticated`);
    const before = await catalogue(database);
    await database.owner.query(SCRIPT);
    const after = new Map((await catalogue(database)).map(({ object, version }) => [object, version]));
    assert.ok(before.some(({ object }) => object === 'function public.remarq_payroll()'));
    assert.deepEqual(
      before.filter(({ object, version }) => after.get(object) !== version),
      [],
    );
  });

  test('knows every object that it makes', async () => {
    const database = await createDatabase();
    const before = new Set((await catalogue(database)).map(({ object }) => object));
    await database.owner.query(SCRIPT);
    const made = (await catalogue(database)).filter(({ object }) => !before.has(object));
    // These stand and fall with their table, and PostgreSQL finds them a free name.
    const named = made.filter(({ object }) => !/^policy |^index .*_(pkey|key)$/.test(object));
    assert.ok(named.length > 60);

    const twins = named.map(twinOf).sort((a, b) => a.order - b.order);
    const { owner } = await databaseWith(...twins.map(({ sql }) => sql));
    const lines = await clashes(owner);
    assert.deepEqual(
      named.filter(({ object }) => !lines.some((line) => line.startsWith(`${object.split('(')[0]}`))),
      [],
    );
  });
});

/** An app's object of the same kind and name. */
function twinOf({ object }) {
  const [, kind, name] = /^(\w+) ([\w."]+)/.exec(object);
  const [schema, bare] = name.split('.');
  const twins = {
    schema: `create schema ${name}`,
    table: `create table ${name} ()`,
    function: appFunction(`${name}()`),
    index: `create table if not exists ${schema}.orders (id integer); create index ${bare} on ${schema}.orders (id)`,
    trigger: `create trigger ${name} before update on ${object.split(' ').at(-1)}
      for each row execute function suppress_redundant_updates_trigger()`,
  };
  assert.ok(kind in twins, `the script makes ${object}; teach its guard and this test that kind`);
  return { sql: twins[kind], order: Object.keys(twins).indexOf(kind) };
}

/** Each object that is not PostgreSQL's own, and the public schema. A version changes with any change to its row. */
async function catalogue({ owner }) {
  const connection = await owner.connect();
  try {
    const { rows: tables } =
      await connection.query(`select relname from pg_class join pg_attribute on attrelid = pg_class.oid
      where relnamespace = 'pg_catalog'::regnamespace and relkind = 'r' and attname = 'oid' and not relisshared
        and relname not in ('pg_attrdef', 'pg_constraint', 'pg_enum') and has_table_privilege(pg_class.oid, 'select')`);
    const each = ({ relname }) => `select tableoid, oid, xmin::text as version from ${relname}
      where oid >= 16384 or oid = 'public'::regnamespace`;
    const [, { rows }] = await connection.query(`set search_path = '';
      select pg_describe_object(tableoid, oid, 0) as object, version from (${tables.map(each).join(' union all ')}) as found
      where not exists (select from pg_depend where classid = found.tableoid and objid = found.oid and deptype = 'i')`);
    return rows.filter(({ object }) => !object.includes('pg_toast'));
  } finally {
    connection.release(true);
  }
}
