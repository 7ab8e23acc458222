// The stand-in for PostgREST must be no kinder than the real one, or the other tests would prove too little.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { ids, record } from './support/records.js';
import { startLocalTeam } from './support/teams.js';

test('the gateway refuses what it does not know, and cuts at the row cap without a word', async (t) => {
  const team = await startLocalTeam(t, { rowCap: 2 });
  await team.insert([record('a', { route: '/x,y' }), record('b'), record('c')]);
  const get = (query, options) => team.request('GET', `annotations?${query}`, options);
  for (const query of [
    'id=like.a*',
    'route=in.(/x.y)',
    'or=id.eq.a',
    'order=id.desc',
    'limit=-1',
    'select=projects(id)',
  ]) {
    assert.equal((await get(query)).body.code, 'PGRST100', query);
  }
  assert.equal((await get('', { prefer: 'count=planned' })).body.code, 'PGRST100');
  assert.equal((await team.call('remarq_head', { extra: 1 })).body.code, 'PGRST202');
  assert.equal((await team.request('DELETE', 'annotations')).status, 400);
  assert.deepEqual(ids((await get('route=in.("/x,y")')).body), ['a']);

  const cut = await get('order=id');
  assert.deepEqual([cut.status, ids(cut.body)], [200, ['a', 'b']]);
  assert.equal((await get('', { prefer: 'count=exact' })).status, 206);
  assert.equal((await get('offset=9', { prefer: 'count=exact' })).status, 416);
});
