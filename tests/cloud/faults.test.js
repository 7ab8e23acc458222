// A service that is slow, down, or holds rows that it should not.

import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { setTimeout as pause } from 'node:timers/promises';
import { until } from '../browser/support/until.js';
import { ANON_KEY } from './support/postgrest.js';
import { creation, eventTypes, ids, record, records } from './support/records.js';
import { UNKNOWN_KEY } from './support/team.js';
import { startLocalTeam, startTeam } from './support/teams.js';

const unavailable = () => ({ status: 503, body: '{"message":"upstream connect error"}' });
const isWrite = ({ method, path }) => method === 'PATCH' || path.includes('remarq_swap');

/** Each write commits, `meanwhile` runs, and the first answer to it is lost. Gives the bodies of those writes. */
function loseAnswers({ gateway }, meanwhile) {
  const lost = new Set();
  gateway.meddle = async (request, run) => {
    const answer = await run();
    if (!isWrite(request) || lost.has(request.body)) return answer;
    lost.add(request.body);
    await meanwhile?.();
  };
  return lost;
}

for (const schema of ['remarq', 'web-remarq']) {
  const open = (t) => (schema === 'remarq' ? startTeam(t) : startLocalTeam(t, { schema }));

  describe(`on ${schema}'s schema`, () => {
    test('an answer dropped after the commit makes no second event', async (t) => {
      const team = await open(t);
      await team.insert([record('a')]);
      const agent = await team.member().agent();
      await agent.call('list_annotations');
      const lost = loseAnswers(team);
      assert.deepEqual(await agent.call('acknowledge', { id: 'a' }), { ok: true, status: 'in_progress', rev: 2 });
      await agent.call('claim_fix', { id: 'a', operationId: 'op' });
      await agent.call('dismiss', { id: 'a' });
      assert.equal(lost.size, 3);
      const steps = eventTypes(await agent.call('get_annotation', { id: 'a' }));
      assert.deepEqual(steps, ['created', 'acknowledged', 'fix_claimed', 'dismissed']);
    });

    test('nor does it when someone undoes the step before the repeat', async (t) => {
      const team = await open(t);
      await team.insert([record('a')]);
      const agent = await team.member().agent();
      await agent.call('list_annotations');
      const release = `update annotations set status = 'pending', rev = rev + 1,
        lifecycle = lifecycle || '{"type": "reopened", "actor": "developer", "timestamp": 1}' where id = 'a'`;
      loseAnswers(team, () => team.sql(release));
      await agent.call('acknowledge', { id: 'a' });
      assert.deepEqual(eventTypes(await agent.call('get_annotation', { id: 'a' })), [
        'created',
        'acknowledged',
        'reopened',
      ]);
    });

    test('a wrong project key is reported, not shown as an empty queue', async (t) => {
      const agent = await (await open(t)).member({ env: { REMARQ_PROJECT_KEY: UNKNOWN_KEY } }).agent();
      for (const [tool, input] of [['list_annotations'], ['watch_annotations'], ['acknowledge', { id: 'a' }]]) {
        const { code, message } = await agent.attempt(tool, input);
        assert.equal(code, 'storage_error', tool);
        assert.match(message, /no project in this database has the project key/);
      }
    });

    test('a malformed row does not hide the rest', async (t) => {
      const team = await open(t);
      const deep = JSON.parse(`${'['.repeat(200)}${']'.repeat(200)}`);
      const faults = [
        { fingerprint: 'text' },
        { lifecycle: { not: 'a list' } },
        { lifecycle: [7] },
        { fingerprint: deep },
      ];
      const bad = faults.map((fault, n) => record(`bad-${n}`, { timestamp: 1, ...fault }));
      await team.insert([...bad, record('../escape'), record('odd', { status: 'odd' }), record('good')]);
      const member = team.member();
      const { stdout, stderr } = await member.run('list', '--json');
      assert.deepEqual([ids(JSON.parse(stdout).annotations), JSON.parse(stdout).total], [['good'], 1]);
      assert.match(stderr, /"bad-0" in Supabase is malformed: fingerprint must be an object/);

      const agent = await member.agent();
      assert.deepEqual(ids((await agent.call('list_annotations', { limit: 1 })).annotations), ['good']);
      assert.deepEqual(ids((await agent.call('watch_annotations')).annotations), ['good']);
      assert.match((await agent.attempt('get_annotation', { id: 'odd' })).message, /malformed: status must be/);
      if (schema !== 'remarq') return;
      const { views } = (await team.call('remarq_snapshot', { after: null })).body;
      assert.deepEqual(ids(views.map((view) => view.annotation)), ['good']);
      assert.equal((await agent.call('claim_next')).annotation.id, 'good');
    });
  });
}

test("lost answers double none of a page's work", async (t) => {
  const team = await startTeam(t);
  const http = await team.member().endpoint();
  const lost = loseAnswers(team);
  await http.ok('PUT', '/annotations/a', record('a'));
  await http.act('b', creation());
  const { view } = await http.act('b', { action: 'reply', message: 'Once' });
  await http.ok('DELETE', '/annotations/a', undefined, { 'if-match': '1' });
  await http.ok('PUT', '/decks/d', { deck: { id: 'd', title: '', columns: [] } });
  assert.equal(lost.size, 5);
  assert.equal(view.thread.length, 1);
  assert.equal((await team.call('remarq_head')).body.cursor, 4);
});

test('a refusal that may pass is tried again, no sooner than Retry-After says', async (t) => {
  const team = await startTeam(t);
  const refusals = [unavailable(), { status: 429, headers: { 'retry-after': '2' }, body: '{}' }];
  team.gateway.meddle = (_, run) => refusals.shift() ?? run();
  const [, limited, last, ...more] = await team.gateway.during(() => team.member().json('list'));
  assert.ok(last.at - limited.at >= 2000);
  assert.deepEqual(more, []);

  team.gateway.meddle = () => ({ status: 429, headers: { 'retry-after': '120' }, body: '{}' });
  const agent = await team.member().agent();
  const tries = await team.gateway.during(async () => {
    assert.match((await agent.attempt('list_annotations')).message, /429/);
    assert.match((await agent.attempt('list_annotations')).message, /asked to wait 1\d\d s/);
  });
  assert.equal(tries.length, 1);
});

test('an outage is a storage_error with its cause, and shows no key', async (t) => {
  const team = await startTeam(t);
  const [echoing, silent, gone] = [team, await team.neighbour(), await team.neighbour()];
  echoing.gateway.meddle = ({ headers }) => ({
    status: 500,
    body: JSON.stringify({ message: Object.values(headers).join() }),
  });
  silent.gateway.meddle = () => new Promise(() => {});
  gone.gateway.stop();
  const fails = async (failing, cause) => {
    const { code, stdout, stderr } = await failing.member().run('-v', 'list', '--json');
    const report = JSON.parse(stderr.trim().split('\n').at(-1));
    assert.deepEqual([code, stdout, report.code], [1, '', 'storage_error']);
    assert.match(report.message, cause);
    assert.ok(!stderr.includes(failing.key) && !stderr.includes(ANON_KEY), stderr);
  };
  await Promise.all([fails(echoing, /500.*\(key\)/), fails(silent, /did not answer in time/), fails(gone, /refused/i)]);
});

test('a long answer on a slow link is not cut off', async (t) => {
  const team = await startTeam(t);
  await team.insert(records(3));
  async function* trickle(body) {
    for (const piece of body.match(new RegExp(`.{1,${Math.ceil(body.length / 10)}}`, 'gs')))
      yield await pause(500, piece);
  }
  team.gateway.meddle = (_, run) => run().then((answer) => ({ ...answer, body: trickle(answer.body) }));
  assert.equal((await team.member().json('list')).total, 3);
});

test('a redirect is not followed, since it would carry the keys', async (t) => {
  const team = await startTeam(t);
  const { gateway: elsewhere } = await team.neighbour();
  team.gateway.meddle = ({ path }) => ({ status: 307, headers: { location: elsewhere.url + path } });
  assert.match((await team.member().run('list')).stderr, /307 .* not as Supabase's API does/);
  assert.deepEqual(elsewhere.requests, []);
});

test('waits ride out an outage, and find the claim that it cut off', async (t) => {
  const team = await startTeam(t);
  const member = team.member();
  const [events, agent] = [await member.watch(), await member.agent()];
  await team.insert(records(2));
  let refused = 0;
  team.gateway.meddle = async (request, run) => {
    if (!isWrite(request)) return run();
    await run();
    // Down until the claim's repeats have been given up and a poll has failed too.
    const downUntil = performance.now() + 5000;
    team.gateway.meddle = (later, runLater) => {
      if (performance.now() > downUntil && refused > 0) return runLater();
      refused += performance.now() > downUntil && !isWrite(later);
      return unavailable();
    };
  };
  assert.equal((await agent.call('claim_next')).annotation.id, 'n000000');
  assert.equal((await agent.call('list_annotations', { status: 'in_progress' })).total, 1);
  await until('the feed has caught up', () => events.length === 3);
  assert.deepEqual(
    events.map(({ type }) => type),
    ['created', 'created', 'acknowledged'],
  );
});

test('text that PostgreSQL cannot hold is kept with a mark in its place', async (t) => {
  const http = await (await startTeam(t)).member().endpoint();
  await http.act('a', creation({ comment: 'nul \0, half \ud83d' }));
  assert.equal((await http.ok('GET', '/annotations/a')).view.annotation.comment, 'nul \ufffd, half \ufffd');
});
