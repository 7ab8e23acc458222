import assert from 'node:assert/strict';
import { test } from 'node:test';
import { boardScene, column, PENDING } from './support/board.js';
import { until } from './support/until.js';

const titles = async (board) => (await board.call('list_decks')).decks.map(({ title }) => title);
const regainFocus = (board) => board.page.evaluate(() => dispatchEvent(new Event('focus')));

async function saveNew(board, title) {
  const { deck } = await board.call('set_deck', { title, columns: [column('c', PENDING)] });
  await board.call('save_deck', { deckId: deck.id });
  return deck;
}

test('each tab has its own active deck, which a reload keeps; temporary decks go', async (t) => {
  const { page, board, openBoard } = await boardScene(t);
  const [first, second] = [await saveNew(board, 'First'), await saveNew(board, 'Second')];
  const other = await openBoard();
  assert.deepEqual(await titles(other), ['Review', 'First', 'Second']);
  assert.equal((await other.call('get_deck')).deck.id, first.id);

  await page.reload();
  await board.decks.waitFor();
  assert.deepEqual(await titles(board), ['Review', 'First', 'Second']);
  assert.equal((await board.call('get_deck')).deck.id, second.id);

  // Nothing tells the other tab of these but its own looking.
  await board.call('delete_deck', { deckId: first.id, expectedRevision: 1 });
  await saveNew(board, 'Third');
  await other.button('Third').waitFor();
  assert.deepEqual(await titles(other), ['Review', 'Second', 'Third']);
  assert.equal(new URL(other.page.url()).searchParams.get('deck'), second.id);
});

test('two tabs edit one deck: an open form holds changes off, and the later one is offered the other version', async (t) => {
  const { board, openBoard, api } = await boardScene(t);
  const deck = await saveNew(board, 'Shared');
  const other = await openBoard();
  await other.button('Edit deck').click();
  await other.dialog.getByLabel('Deck title').fill('Mine');

  await board.call('set_deck', { deckId: deck.id, expectedRevision: 1, title: 'Theirs', columns: [] });
  await regainFocus(other);
  await other.button('Save changes').click();
  await other.dialog.getByRole('alert').getByText('Someone else changed this deck').waitFor();
  assert.deepEqual(await other.call('get_deck'), { deck, persisted: true, revision: 1 });
  assert.equal(await other.dialog.getByLabel('Deck title').inputValue(), 'Mine');
  assert.equal((await api('GET', '/decks')).decks[0].deck.title, 'Theirs');

  await other.button('Load their version').click();
  await other.dialog.waitFor({ state: 'detached' });
  assert.deepEqual(await other.call('get_deck'), await board.call('get_deck'));
});

test('a stale revision changes and deletes nothing, and a change that succeeds closes an open form', async (t) => {
  const { board, api } = await boardScene(t);
  const { id: deckId } = await saveNew(board, 'One');
  await board.button('Edit deck').click();
  await board.call('set_deck', { deckId, expectedRevision: 1, title: 'Two', columns: [] });
  await board.dialog.waitFor({ state: 'detached' });

  const stale = { deckId, expectedRevision: 1 };
  await board.refuses('set_deck', { ...stale, title: 'Three', columns: [] }, 'tool-error', /now at revision 2/);
  await board.refuses('delete_deck', stale, 'tool-error', /now at revision 2/);
  assert.deepEqual((await api('GET', '/decks')).decks, [
    { deck: { id: deckId, title: 'Two', columns: [] }, revision: 2 },
  ]);
});

test('after a failed write the tab shows what it showed before', async (t) => {
  const { page, board } = await boardScene(t);
  const { id: deckId } = await saveNew(board, 'Saved');
  const temporary = (await board.call('set_deck', { title: 'Temporary', columns: [column('t', PENDING)] })).deck;
  const before = await board.call('list_decks');
  await page.route('**/decks/*', (route) =>
    route.fulfill({ status: 500, json: { code: 'internal', error: 'Disk full.' } }),
  );

  await board.refuses('save_deck', { deckId: temporary.id }, 'tool-error', /Disk full/);
  await board.refuses('set_deck', { deckId, expectedRevision: 1, title: 'X', columns: [] }, 'tool-error', /Disk full/);
  await board.refuses('delete_deck', { deckId, expectedRevision: 1 }, 'tool-error', /Disk full/);
  await board.button('Save deck').click();
  await page.getByRole('alert').getByText('Disk full.').waitFor();
  assert.deepEqual([await board.call('list_decks'), await board.headings()], [before, ['t']]);
});

test('a save whose answer was lost can be repeated, and loses no edit made since', async (t) => {
  const { page, board, api } = await boardScene(t);
  const loseAnswer = () => page.route('**/decks/*', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  // The tab must not learn of the save by looking.
  await page.route('**/decks', (route) => route.abort());
  const { deck } = await board.call('get_deck');
  await loseAnswer();
  await board.refuses('save_deck', { deckId: deck.id }, 'tool-error', /did not answer/);
  assert.equal((await board.call('get_deck')).persisted, false);
  assert.deepEqual(await board.call('save_deck', { deckId: deck.id }), { deck, persisted: true, revision: 1 });
  assert.deepEqual((await api('GET', '/decks')).decks, [{ deck, revision: 1 }]);

  const { id: deckId } = (await board.call('set_deck', { title: 'Sent', columns: [] })).deck;
  await loseAnswer();
  await board.refuses('save_deck', { deckId }, 'tool-error', /did not answer/);
  await board.call('set_deck', { deckId, title: 'Edited since', columns: [] });
  await api('PUT', '/decks/later', { deck: { id: 'later', title: 'Later', columns: [] } });
  await page.unroute('**/decks');
  await regainFocus(board);
  await until('the tab has looked', async () => (await titles(board)).includes('Later'));
  assert.deepEqual(await titles(board), ['Review', 'Edited since', 'Later']);
  await board.button('Save deck').click();
  await board.button('Load their version').click();
  assert.deepEqual(await titles(board), ['Review', 'Sent', 'Later']);
});

test('a saved deck that names a missing connection fails in that column alone', async (t) => {
  const { board, api } = await boardScene(t);
  const columns = [column('team', PENDING, 'supabase'), column('own', PENDING)];
  await api('PUT', '/decks/old', { deck: { id: 'old', title: 'From team mode', columns } });
  await regainFocus(board);
  await board.button('From team mode').click();
  await board.column('team').getByText('no connection named supabase').waitFor();
  await board.column('own').getByText('Nothing here').waitFor();
});

const savedTitles = async (api) => (await api('GET', '/decks')).decks.map(({ deck }) => deck.title);

test('a deck saved while the server is away arrives when it is back, and its banner goes', async (t) => {
  const { project, preview, page, board, api } = await boardScene(t);
  await preview.kill();
  await board.button('Save deck').click();
  await page.getByRole('alert').getByText('saved once the store is back').waitFor();
  const second = await project.preview({ port: preview.port });
  await board.button('Review').waitFor();
  assert.deepEqual([await savedTitles(api), await page.getByText('That failed').count()], [['Review'], 0]);

  await board.button('Edit deck').click();
  await board.dialog.getByLabel('Deck title').fill('Edited offline');
  await second.kill();
  await page.getByRole('status').getByText('does not answer').waitFor();
  await board.button('Save changes').click();
  await board.dialog.getByText('tried again once the store is back').waitFor();
  await project.preview({ port: preview.port });
  await board.dialog.waitFor({ state: 'detached' });
  assert.deepEqual(await savedTitles(api), ['Edited offline']);
});

test('a refused delete stays on screen after the tab has caught up', async (t) => {
  const { page, board, api } = await boardScene(t);
  const deck = await saveNew(board, 'Old');
  await board.button('Delete deck').click();
  await api('PUT', `/decks/${deck.id}`, { deck: { ...deck, title: 'New' }, expectedRevision: 1 });
  await board.button('Delete for good').click();
  await board.button('New').waitFor();
  await page.getByRole('alert').getByText('“Old” was not deleted').waitFor();
});

test('in a conflict, mine can be saved as a copy', async (t) => {
  const { page, board, api } = await boardScene(t);
  const deck = await saveNew(board, 'Shared');
  await board.button('Edit deck').click();
  await board.dialog.getByLabel('Deck title').fill('Mine');
  await api('PUT', `/decks/${deck.id}`, { deck: { ...deck, title: 'Theirs' }, expectedRevision: 1 });
  await board.button('Save changes').click();
  await board.button('Save mine as a copy').click();
  await board.dialog.waitFor({ state: 'detached' });
  assert.deepEqual(await savedTitles(api), ['Theirs', 'Mine (copy)']);
  assert.deepEqual(await titles(board), ['Review', 'Theirs', 'Mine (copy)']);
  assert.equal(await page.getByRole('region', { name: 'Problems' }).innerText(), '');
});

test('save_deck does not call a deck saved that was deleted elsewhere', async (t) => {
  const { board, api } = await boardScene(t);
  const { id: deckId } = await saveNew(board, 'Gone');
  await board.button('Edit deck').click();
  await api('DELETE', `/decks/${deckId}?expectedRevision=1`);
  await board.refuses('save_deck', { deckId }, 'tool-error', /deleted this deck/);
});

test("a form's edits outlast Escape, select_deck and another change", async (t) => {
  const { page, board } = await boardScene(t);
  const starter = (await board.call('get_deck')).deck;
  const title = board.dialog.getByLabel('Deck title');
  await saveNew(board, 'One');
  await board.button('Edit deck').click();
  await title.fill('Half a name');
  for (let presses = 0; presses < 3; presses++) await page.keyboard.press('Escape');
  await board.button('Keep writing').click();
  await board.call('select_deck', { deckId: starter.id });
  assert.equal(await title.inputValue(), 'Half a name');

  await board.call('set_deck', { title: 'Other', columns: [] });
  await board.dialog.waitFor({ state: 'detached' });
  await board.button('Go on editing').click();
  await board.button('Save changes').click();
  await board.dialog.waitFor({ state: 'detached' });
  assert.deepEqual(await titles(board), ['Review', 'Half a name', 'Other']);
});
