// The rules are the core's. These are the parts that depend on the store: what it can note, and whom it can see.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { until } from '../browser/support/until.js';
import { record } from './support/records.js';
import { startLocalTeam, startTeam } from './support/teams.js';

const next = async (agent) => (await agent.call('claim_next', { timeoutSeconds: 0 })).annotation?.id;

test("a teammate's words reach the holder, and a claim that was taken away stays so", async (t) => {
  const team = await startTeam(t);
  await team.insert([record('a')]);
  const [first, second] = [await team.member().agent(), await team.member().agent()];
  const act = (request) => team.call('remarq_act', { annotation: 'a', request });
  await next(first);
  await act({ action: 'reply', operationId: '1', message: 'green, not blue' });
  assert.match((await first.attempt('claim_fix', { id: 'a' })).message, /green, not blue/);
  await act({ action: 'release', operationId: '2' });
  assert.equal(await next(second), 'a');
  assert.equal((await first.attempt('claim_fix', { id: 'a' })).kind, 'claim_lost');
  assert.equal((await second.call('claim_fix', { id: 'a' })).status, 'fixed_unverified');
});

test('one operation id on two machines gives two annotations', async (t) => {
  const team = await startTeam(t);
  await team.insert([record('a'), record('b')]);
  const agents = [await team.member().agent(), await team.member().agent()];
  const ids = [];
  for (const agent of [...agents, ...agents]) {
    ids.push((await agent.call('claim_next', { timeoutSeconds: 0, operationId: 'op-1' })).annotation.id);
  }
  assert.deepEqual(ids, ['a', 'b', 'a', 'b']);
});

test("a closed editor's claim reaches a teammate, and a killed one's the next agent on its machine", async (t) => {
  const team = await startTeam(t);
  await team.insert([record('a')]);
  const [here, there] = [team.member(), team.member()];
  const closed = await there.agent();
  await next(closed);
  const killed = await here.agent();
  assert.equal(await next(killed), undefined, 'a claim from another machine is not taken for abandoned');
  await closed.leave();
  assert.equal(await next(killed), 'a');

  process.kill(killed.client.transport.pid, 'SIGKILL');
  await until('it has stalled', async () => (await here.json('show', 'a')).stalled);
  assert.equal(await next(await here.agent()), 'a');
});

test("on web-remarq's tables an edit is still heard, and a failure can be retried", async (t) => {
  const team = await startLocalTeam(t, { schema: 'web-remarq' });
  await team.insert([record('a')]);
  const member = team.member();
  const agent = await member.agent();
  await agent.call('acknowledge', { id: 'a' });
  await team.sql("update public.annotations set comment = 'Green', rev = rev + 1");
  assert.match((await agent.attempt('claim_fix', { id: 'a' })).message, /Green/);
  await agent.call('release', { id: 'a', reason: 'No' });
  assert.equal((await member.json('show', 'a')).failed, true);
  assert.deepEqual((await member.json('retry')).ids, ['a']);
  assert.equal((await agent.call('watch_annotations')).total, 1);

  await member.json('acknowledge', 'a', '--actor', 'agent');
  await team.sql("update public.annotations set comment = 'Red', rev = rev + 1");
  const { code, stderr } = await member.run('claim-fix', 'a', '--actor', 'agent');
  assert.equal(code, 3);
  assert.match(stderr, /Red.*acknowledge it again/s);
});
