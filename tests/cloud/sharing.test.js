// Many writers and several projects in one database.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../browser/support/until.js';
import { asRow, creation, eventTypes, ids, PICTURE, record, records } from './support/records.js';
import { startLocalTeam, startTeam } from './support/teams.js';

const fourAgents = (team) => Promise.all([1, 2, 3, 4].map(() => team.member().agent()));
const fourEach = (agents, call) => Promise.all([...agents, ...agents, ...agents, ...agents].map(call));

for (const schema of ['remarq', 'web-remarq']) {
  test(`16 claims from 4 processes have one winner in 100 of 100 trials, on ${schema}'s schema`, async (t) => {
    const team = await (schema === 'remarq' ? startTeam(t) : startLocalTeam(t, { schema }));
    await team.insert(records(100));
    const agents = await fourAgents(team);
    for (const id of ids(records(100))) {
      const results = await fourEach(agents, (agent, n) =>
        agent.attempt('acknowledge', { id, operationId: `op-${n}` }),
      );
      const outcomes = results.map((result) => result.code ?? 'won');
      assert.deepEqual(outcomes.toSorted(), [...Array(15).fill('invalid_transition'), 'won'], id);
      const [{ lifecycle }] = await team.sql('select lifecycle from annotations where id = $1', [id]);
      assert.deepEqual(
        lifecycle.map(({ opId }) => opId),
        [undefined, `op-${outcomes.indexOf('won')}`],
      );
    }
  });

  for (const rowCap of [1000, 100]) {
    test(`2,500 annotations come back whole under a cap of ${rowCap} rows, on ${schema}'s schema`, async (t) => {
      const team = await startLocalTeam(t, { schema, rowCap });
      await team.insert(records(2500));
      assert.equal((await team.request('GET', 'annotations?select=id')).body.length, rowCap);
      const member = team.member();
      assert.deepEqual((await member.json('export')).annotations, records(2500, { rev: 1 }));
      const page = await (await member.agent()).call('list_annotations', { offset: 2350, limit: 200 });
      assert.deepEqual([ids(page.annotations), page.total], [ids(records(2500)).slice(2350), 2500]);
    });
  }
}

test('16 agents that take the next annotation each get another', async (t) => {
  const team = await startTeam(t);
  await team.insert(records(16));
  const claims = await fourEach(await fourAgents(team), (agent) => agent.call('claim_next', { timeoutSeconds: 0 }));
  assert.deepEqual(ids(claims.map((claim) => claim.annotation)).sort(), ids(records(16)));
});

test('a claim costs two requests', async (t) => {
  const team = await startTeam(t);
  await team.insert(records(2));
  const agent = await team.member().agent();
  assert.equal((await team.gateway.during(() => agent.call('claim_next'))).length, 2);
  assert.equal((await team.gateway.during(() => agent.call('acknowledge', { id: 'n000001' }))).length, 2);
});

test('a change that commits late is not missed', async (t) => {
  const team = await startTeam(t);
  const events = await team.member().watch();
  const slow = await team.connect();
  try {
    await slow.query('begin');
    await team.insert([record('slow')], slow);
    const quick = team.insert([record('quick')]);
    // Were it to commit now, a reader would move past the place of the slow one.
    await until('the quick one waits its turn', async () => {
      return (await team.sql("select from pg_locks where locktype = 'advisory' and not granted")).length;
    });
    await slow.query('commit');
    await quick;
  } finally {
    slow.release(true);
  }
  await until('both are told', () => events.length === 2);
  assert.deepEqual(ids(events), ['slow', 'quick']);
});

test('one poll serves every waiter of a process, and none is made while nothing waits', async (t) => {
  const team = await startTeam(t);
  const [agent, idle] = [await team.member().agent(), await team.neighbour()];
  const idleAgent = await idle.member().agent();
  await idleAgent.call('list_annotations');
  const idleBefore = idle.gateway.requests.length;

  const polls = () => team.gateway.requests.filter(({ path, at }) => at > start && path.endsWith('remarq_head'));
  const start = performance.now();
  const waits = Array.from({ length: 8 }, () => agent.call('watch_annotations', { timeoutSeconds: 60 }));
  await until('there were three polls', () => polls().length === 3);
  const [first, second, third] = polls();
  assert.ok(Math.min(second.at - first.at, third.at - second.at) >= 3000);
  assert.deepEqual(
    team.gateway.requests.filter(({ at }) => at > first.at),
    [second, third],
  );
  assert.equal(idle.gateway.requests.length, idleBefore);

  await team.insert([record('a')]);
  for (const { annotations } of await Promise.all(waits)) assert.deepEqual(ids(annotations), ['a']);
});

test("two projects can neither see nor change each other's rows, in any table", async (t) => {
  const ours = await startTeam(t);
  const theirs = await ours.neighbour();
  for (const [team, id] of [
    [ours, 'our'],
    [theirs, 'their'],
  ]) {
    const http = await team.member().endpoint();
    await http.act(id, creation({ comment: `${id} secret` }));
    await http.act(id, { action: 'reply', message: `${id} reply` });
    await http.ok('PUT', `/annotations/${id}/images/${id}`, PICTURE);
    await http.ok('PUT', `/decks/${id}`, { deck: { id, title: id, columns: [] } });
  }
  const tables = await ours.sql(`select schemaname || '.' || tablename as name, rowsecurity from pg_tables
    where schemaname = 'remarq' or schemaname = 'public' and tablename in ('projects', 'annotations')`);
  assert.ok(tables.length >= 6 && tables.every((table) => table.rowsecurity));
  const owner = (name) => (name === 'public.projects' ? 'id' : 'project_id');
  const theirRows = () =>
    Promise.all(tables.map(({ name }) => ours.sql(`select * from ${name} where ${owner(name)} = $1`, [theirs.id])));
  const before = await theirRows();
  assert.ok(before.every((rows) => rows.length > 0));

  await t.test('through the API', async () => {
    const act = (request) => ['remarq_act', { annotation: 'their', request: { operationId: 'op', ...request } }];
    const swap = (change) => ['remarq_swap', { swaps: [{ id: 'their', rev: 3, ...change }], write_id: 'w' }];
    const calls = [
      ['remarq_query', { query: { limit: 9 } }],
      ['remarq_query', { query: { limit: 9, search: 'secret' } }],
      ['remarq_rows', { ids: ['their'] }],
      ['remarq_changes', { after: 0, most: 99 }],
      ['remarq_snapshot', { after: null }],
      ['remarq_news', { after: 0 }],
      ['remarq_decks', {}],
      ['remarq_swap_deck', { deck_id: 'their', expected: 1, saved: null }],
      act({ action: 'delete' }),
      swap({ do: 'update', columns: { comment: 'changed' } }),
      swap({ do: 'delete' }),
    ];
    for (const [name, input] of calls) {
      const { status, body } = await ours.call(name, input);
      assert.equal(status, 200, `${name}: ${body.message}`);
      assert.doesNotMatch(JSON.stringify(body), /their/, name);
    }
    assert.equal((await ours.call('remarq_image', { annotation: 'their', image: 'their' })).body, null);
    assert.equal((await ours.call(...act({ action: 'dismiss' }))).body.hint, 'annotation_not_found');
    assert.equal((await ours.call(...act(creation()))).body.hint, 'id_taken');
    assert.deepEqual(ids((await ours.request('GET', 'annotations')).body), ['our']);
    assert.deepEqual((await ours.request('GET', 'annotations', { key: null })).body, []);
    const planted = { ...asRow(record('planted')), project_id: theirs.id };
    assert.equal((await ours.request('POST', 'annotations', { body: planted })).body.code, '42501');
  });

  await t.test('as SQL under the anonymous role', async () => {
    const connection = await ours.connect();
    const asAnon = async (statement) => {
      await connection.query('begin; set local role anon');
      await connection.query("select set_config('request.headers', $1, true)", [{ 'x-remarq-project-key': ours.key }]);
      const result = await connection.query(statement).then(
        ({ rowCount }) => rowCount,
        ({ code }) => code,
      );
      await connection.query('commit');
      return result;
    };
    try {
      for (const { name } of tables) {
        const [column, them] = [owner(name), `'${theirs.id}'`];
        assert.ok((await asAnon(`select from ${name}`)) > 0, name);
        assert.equal(await asAnon(`select from ${name} where ${column} <> '${ours.id}'`), 0, name);
        for (const statement of [
          `delete from ${name} where ${column} = ${them}`,
          `update ${name} set ${column} = '${ours.id}' where ${column} = ${them}`,
          `update ${name} set ${column} = ${them}`,
          `insert into ${name} select (json_populate_record(own, json_build_object('${column}', ${them}))).* from ${name} own`,
        ]) {
          assert.ok([0, '42501'].includes(await asAnon(statement)), statement);
        }
      }
    } finally {
      connection.release();
    }
  });
  assert.deepEqual(await theirRows(), before);
  assert.deepEqual(eventTypes(await (await theirs.member().agent()).call('get_annotation', { id: 'their' })), [
    'created',
  ]);
});
