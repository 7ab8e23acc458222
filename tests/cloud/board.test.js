// The board in team mode, where the local store is a second connection.

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { BoardDriver, column, PENDING } from '../browser/support/board.js';
import { visit } from '../browser/support/browser.js';
import { until } from '../browser/support/until.js';
import { ANON_KEY } from './support/postgrest.js';
import { record, records } from './support/records.js';
import { startTeam } from './support/teams.js';

const COLUMNS = [column('ours', { ...PENDING, platform: 'supabase' }, 'supabase'), column('mine', PENDING)];

/** A member who has one annotation from before the team, with the board open. */
async function boardOf(t, team) {
  const member = team.member();
  const teamEnv = member.env;
  member.env = Object.fromEntries(Object.entries(teamEnv).filter(([name]) => !(name in team.env)));
  await member.import([record('own', { comment: 'Only on this machine' })]);
  member.env = teamEnv;
  const { page } = await visit(t, (await member.board()).url);
  return { member, page, board: await BoardDriver.on(page) };
}

test('local and Supabase columns stand side by side, and a saved deck reaches the whole team', async (t) => {
  const team = await startTeam(t);
  const shared = records(25);
  await team.insert(shared);
  const { member, page, board } = await boardOf(t, team);
  const { connections } = await board.call('list_connections');
  assert.deepEqual(
    connections.map(({ id, platform, origin, state }) => [id, platform, origin, state]),
    [
      ['supabase', 'supabase', team.gateway.url, 'connected'],
      ['local', 'local', null, 'connected'],
    ],
  );
  for (const secret of [team.key, ANON_KEY]) assert.ok(!JSON.stringify(connections).includes(secret));

  const { deck } = await board.call('set_deck', { title: 'Both', columns: COLUMNS });
  await board.settled('ours');
  await board.call('load_more_column', { columnId: 'ours' });
  const ids = async (columnId, holds) => (await board.settled(columnId, holds)).posts.map(({ id }) => id);
  const newestFirst = shared.map(({ id }) => id).reverse();
  assert.deepEqual([await ids('ours'), await ids('mine')], [newestFirst, ['own']]);

  await (await team.member().agent()).call('claim_fix', { id: newestFirst[0] });
  assert.deepEqual(await ids('ours', ({ loadedCount }) => loadedCount === 24), newestFirst.slice(1));
  await board.post('mine', 'Only on this machine').click();
  await page.keyboard.type('dDone by hand\n');
  await board.column('mine').getByText('Nothing here').waitFor();
  assert.equal((await member.json('export')).annotations.length, 25, "the team's store did not get the local one");

  await board.call('save_deck', { deckId: deck.id });
  const colleague = await boardOf(t, team);
  assert.deepEqual(await colleague.board.call('get_deck'), { deck, persisted: true, revision: 1 });
});

test('while Supabase is down the local columns work, and the others recover with it', async (t) => {
  const team = await startTeam(t);
  await team.insert([record('shared', { comment: 'For the team' })]);
  const { page, board } = await boardOf(t, team);
  team.gateway.meddle = () => undefined;
  await page.reload();
  await page.getByRole('status').getByText('Supabase: The store cannot be read').waitFor();
  await board.column('Pending').getByRole('alert').getByText('The store cannot be read').waitFor();
  assert.ok((await board.call('list_decks')).storageError);
  await board.refuses(
    'set_deck',
    { title: 'Both', columns: COLUMNS },
    'invalid-input',
    /supabase store is not connected/,
  );
  const starter = (await board.call('get_deck')).deck;
  await board.call('set_deck', { title: 'Mine', columns: COLUMNS.slice(1) });
  await board.post('mine', 'Only on this machine').waitFor();

  await board.call('select_deck', { deckId: starter.id });
  team.gateway.meddle = null;
  await board.post('Pending', 'For the team').waitFor();
  await until('the decks can be read', async () => (await board.call('list_decks')).storageError === null);
});
