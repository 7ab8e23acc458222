// A database that web-remarq provisioned, before and after remarq's migration.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../browser/support/until.js';
import { jwt } from './support/postgrest.js';
import { asRow, eventTypes, ids, record } from './support/records.js';
import { NO_SETTINGS } from './support/team.js';
import { startLocalTeam } from './support/teams.js';

const OLD_ROWS = [
  record('bare', { timestamp: 1, lifecycle: [] }),
  record('resolved', { timestamp: 2, status: 'resolved', lifecycle: [] }),
  record('odd', { timestamp: 3, route: '/a,b.(c)*%"', file: 'src\\100%_(x)*,"y".tsx', viewportBucket: 300 }),
];

/** How web-remarq's widget saves: the whole row, without a revision. */
async function upsert(team, annotation) {
  const options = { body: asRow(annotation), prefer: 'resolution=merge-duplicates' };
  assert.equal((await team.request('POST', 'annotations?on_conflict=id', options)).status, 201);
}

async function provisioned(t) {
  const team = await startLocalTeam(t, { schema: 'web-remarq' });
  await team.insert(OLD_ROWS);
  return team;
}

test('the six tools and their commands work without the migration', async (t) => {
  const team = await provisioned(t);
  const member = team.member({ env: { REMARQ_SUPABASE_ANON_KEY: jwt('anon') } });
  const agent = await member.agent();
  for (const [filter, expected, total = expected.length] of [
    [{}, ['bare', 'resolved', 'odd']],
    [{ limit: 1, offset: 1 }, ['resolved'], 3],
    [{ offset: 9 }, [], 3],
    [{ status: 'verified' }, ['resolved']],
    [{ status: ['pending', 'draft'], viewportBucket: 300 }, ['odd']],
    [{ route: '/a,b.(c)*%"' }, ['odd']],
    [{ file: 'src/100%_(x)*,"y"' }, ['odd']],
    [{ file: 'F*m' }, []],
    [{ file: '24' }, []],
  ]) {
    const list = await agent.call('list_annotations', filter);
    assert.deepEqual([ids(list.annotations), list.total], [expected, total], JSON.stringify(filter));
  }
  assert.deepEqual(eventTypes(await agent.call('get_annotation', { id: 'resolved' })), ['created', 'migrated']);
  assert.deepEqual(ids((await member.json('watch', '--once')).annotations), ['bare', 'odd']);

  await agent.call('acknowledge', { id: 'bare', operationId: 'op' });
  assert.equal((await agent.call('acknowledge', { id: 'bare', operationId: 'op' })).replayed, true);
  await member.json('claim-fix', 'bar');
  await agent.call('dismiss', { id: 'odd', reason: 'As designed' });
  const [row] = await team.sql("select *, updated_at > created_at as touched from annotations where id = 'bare'");
  assert.deepEqual([row.status, row.rev, row.touched], ['fixed_unverified', 3, true]);
  assert.deepEqual(eventTypes(row), ['created', 'acknowledged', 'fix_claimed']);

  const before = team.gateway.requests.length;
  const watching = agent.call('watch_annotations');
  await until('it has found nothing, and polled', () => team.gateway.requests.length > before + 2);
  // A client's clock can be anywhere.
  await upsert(team, record('new', { timestamp: 1 }));
  assert.deepEqual(ids((await watching).annotations), ['new']);
  assert.equal((await member.json('show', 'new')).status, 'pending');
});

test('the rest says what it needs, and works once the script has run', async (t) => {
  const team = await provisioned(t);
  const agent = await team.member().agent();
  const further = [
    ['claim_next', {}],
    ['reply', { id: 'odd', message: 'Hello' }],
    ['search_annotations', { query: 'padding' }],
  ];
  for (const [tool, input] of further) {
    const { code, message } = await agent.attempt(tool, input);
    assert.deepEqual([code, message.includes('`remarq cloud sql`')], ['storage_error', true], `${tool}: ${message}`);
  }
  await team.migrate();
  for (const [tool, input] of further) await agent.call(tool, input);
  assert.deepEqual(ids((await agent.call('list_annotations', { status: 'verified' })).annotations), ['resolved']);
});

test("a database from before web-remarq's last migration names it, with or without rows", async (t) => {
  const team = await provisioned(t);
  await team.sql('alter table annotations drop column rev');
  const member = team.member();
  for (const args of [['list'], ['list', '--route', '/none'], ['show', 'bare'], ['export'], ['watch', '--once']]) {
    const { code, stderr } = await member.run(...args);
    assert.deepEqual([code, stderr.includes('004_rev.sql')], [1, true], `${args}: ${stderr}`);
  }
  assert.match((await member.run('doctor')).stdout, /004_rev\.sql/);
  const agent = await member.agent();
  assert.match((await agent.attempt('list_annotations')).message, /004_rev\.sql/);
  await team.migrate();
  assert.equal((await agent.call('list_annotations')).total, 3);
});

test("after init, a page writes to the store that web-remarq's entry names", async (t) => {
  const team = await startLocalTeam(t);
  const entry = { command: 'npx', args: ['-y', '@web-remarq/mcp'], env: team.env };
  const files = { '.mcp.json': JSON.stringify({ mcpServers: { 'web-remarq': entry } }) };
  const member = team.member({ env: NO_SETTINGS, files });
  await member.json('init', '--yes');
  await (await member.endpoint()).ok('POST', '/import', { version: 1, annotations: [record('a')] });
  assert.deepEqual(ids(await team.sql('select id from annotations')), ['a']);
});

for (const schema of ['web-remarq', 'remarq']) {
  test(`the script changes no annotation of ${schema}'s, and is safe to repeat`, async (t) => {
    const team = await startLocalTeam(t, { schema });
    await team.insert(OLD_ROWS);
    const all = (table) => team.sql(`select * from ${table} order by id`);
    const rows = (await all('annotations')).map((row) => ({ extras: null, ...row }));
    await team.migrate();
    const [log, policies] = [await all('remarq.changes'), await team.sql('select * from pg_policies')];
    await team.migrate();
    assert.equal(log.length, 3);
    assert.deepEqual([await all('annotations'), await all('remarq.changes')], [rows, log]);
    assert.deepEqual(await team.sql('select * from pg_policies'), policies);
  });
}

test("after the migration, web-remarq's clients feed the log and keep a thread", async (t) => {
  const team = await provisioned(t);
  await team.migrate();
  const member = team.member();
  const [events, agent] = [await member.watch(), await member.agent()];
  await upsert(team, record('new'));
  await agent.call('reply', { id: 'new', message: 'Seen' });
  await upsert(team, record('new', { comment: 'Edited' }));
  await team.request('DELETE', 'annotations?id=eq.bare');

  await until('all is told', () => events.length === 4);
  assert.deepEqual(
    events.map(({ type }) => type),
    ['created', 'reply', 'updated', 'deleted'],
  );
  const { comment, thread } = await agent.call('get_annotation', { id: 'new' });
  assert.deepEqual([comment, thread.length], ['Edited', 1]);
  assert.equal((await agent.call('acknowledge', { id: 'new' })).rev, 4);
});
