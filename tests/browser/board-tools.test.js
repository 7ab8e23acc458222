import assert from 'node:assert/strict';
import { test } from 'node:test';
import { boardScene, column, PENDING } from './support/board.js';
import { record } from './support/records.js';
import { until } from './support/until.js';

test('nine tools are registered with their hints, after the saved decks have loaded', async (t) => {
  const { page, board } = await boardScene(t);
  const hints = await page.evaluate(async () =>
    (await document.modelContext.getTools()).map(({ name, annotations = {} }) => [
      name,
      ['readOnlyHint', 'untrustedContentHint', 'consequentialHint'].filter((hint) => annotations[hint]).join(' '),
    ]),
  );
  assert.deepEqual(Object.fromEntries(hints), {
    list_connections: 'readOnlyHint',
    list_decks: 'readOnlyHint',
    get_deck: 'readOnlyHint',
    set_deck: '',
    save_deck: '',
    select_deck: '',
    delete_deck: 'consequentialHint',
    get_column_posts: 'readOnlyHint untrustedContentHint',
    load_more_column: 'untrustedContentHint',
  });

  const asked = {};
  await page.route('**/decks', (route) => Object.assign(asked, { route }), { times: 1 });
  await page.reload({ waitUntil: 'commit' });
  await until('the decks are asked for', () => asked.route);
  assert.equal(await page.evaluate(async () => (await document.modelContext.getTools()).length), 0);
  await asked.route.abort();
  await board.decks.waitFor();
  assert.match((await board.call('list_decks')).storageError, /did not answer/);
});

test('an agent builds, reads, saves, changes, selects and deletes a deck', async (t) => {
  const fingerprint = { sourceLocation: 'src/Pay.tsx:4:2' };
  const { project, preview, page, board, api } = await boardScene(t, [record('a', { timestamp: 1e12, fingerprint })]);
  const { projectId } = JSON.parse(project.read('.remarq/config.json'));
  assert.deepEqual((await board.call('list_connections')).connections, [
    { id: 'local', platform: 'local', origin: null, accountId: projectId, displayName: 'project', state: 'connected' },
  ]);
  const starter = (await board.call('get_deck')).deck;

  const made = await board.call('set_deck', {
    title: 'Mine',
    columns: [{ title: 'Waiting', connectionId: 'local', source: { ...PENDING, platform: 'local' } }],
  });
  assert.deepEqual([made.persisted, made.posts], [false, 'loading-asynchronously']);
  const { id: deckId, columns } = made.deck;
  await board.post('Waiting', 'Comment a').waitFor();
  assert.deepEqual(await board.settled(columns[0].id), {
    column: columns[0],
    status: 'ready',
    loading: false,
    error: null,
    posts: [
      {
        id: 'a',
        text: 'Comment a',
        author: 'Tester',
        status: 'pending',
        awaitingAnswer: false,
        stalled: false,
        createdAt: '2001-09-09T01:46:40.000Z',
        source: 'src/Pay.tsx:4:2',
        sourceStale: true,
        route: '/',
        url: `${preview.url}?remarq=a`,
        images: [],
      },
    ],
    loadedCount: 1,
    offset: 0,
    nextOffset: null,
    hasMore: false,
  });
  assert.deepEqual((await api('GET', '/decks')).decks, [], 'nothing is saved as a side effect');

  for (let times = 0; times < 2; times++) {
    assert.deepEqual(await board.call('save_deck', { deckId }), { deck: made.deck, persisted: true, revision: 1 });
  }
  const emptied = await board.call('set_deck', { deckId, expectedRevision: 1, title: 'Empty', columns: [] });
  assert.deepEqual((await api('GET', '/decks')).decks, [{ deck: emptied.deck, revision: 2 }]);
  assert.deepEqual((await board.call('select_deck', { deckId: starter.id })).deck, starter);
  assert.equal(new URL(page.url()).searchParams.get('deck'), starter.id);
  const { decks, ...rest } = await board.call('list_decks');
  assert.deepEqual(rest, { activeDeckId: starter.id, storageError: null });
  assert.deepEqual(
    decks.map(({ title, persisted }) => [title, persisted]),
    [
      ['Review', false],
      ['Empty', true],
    ],
  );

  await board.call('delete_deck', { deckId: starter.id });
  assert.equal((await board.call('get_deck')).deck.id, deckId, 'the next deck becomes active');
  await board.call('delete_deck', { deckId, expectedRevision: 2 });
  const blank = await board.call('get_deck');
  assert.deepEqual([blank.deck.columns, blank.persisted, blank.deck.id === deckId], [[], false, false]);
  assert.deepEqual((await api('GET', '/decks')).decks, []);
});

test('the read tools answer without the server, and a column needs a connected store', async (t) => {
  const { preview, page, board } = await boardScene(t, [record('a')]);
  const { deck } = await board.call('get_deck');
  await board.settled(deck.columns[0].id);
  await preview.kill();
  await page.getByRole('status').getByText('remarq does not answer').waitFor();
  assert.equal((await board.call('list_connections')).connections[0].state, 'error');
  assert.equal((await board.call('list_decks')).activeDeckId, deck.id);
  assert.deepEqual((await board.call('get_deck', { deckId: deck.id })).deck, deck);
  assert.equal((await board.call('get_column_posts', { columnId: deck.columns[0].id })).loadedCount, 1);
  await board.refuses('set_deck', { title: 'T', columns: [column('c', PENDING)] }, 'invalid-input', /not connected/);
});

test('bad input is named, and changes nothing', async (t) => {
  const { board, api } = await boardScene(t);
  const { deck } = await board.call('set_deck', { title: 'Kept', columns: [column('c', PENDING)] });
  await board.call('save_deck', { deckId: deck.id });
  const before = [await board.call('list_decks'), await api('GET', '/decks')];

  const withColumns = (...columns) => ({ title: 'New', columns, deckId: deck.id, expectedRevision: 1 });
  const withSource = (source) => withColumns(column('c', source));
  for (const [name, input, message] of [
    ['set_deck', withColumns(...[...'abcdefg'].map((id) => column(id, PENDING))), /columns must be a list of 0 to 6/],
    ['set_deck', withColumns(column('c', PENDING, 'elsewhere')), /columns\[0]\.connectionId is "elsewhere"/],
    ['set_deck', withColumns(column('c', PENDING), column('c', PENDING)), /columns\[1]\.id is already/],
    ['set_deck', withColumns(null), /columns\[0] must be an object/],
    ['set_deck', withSource({ ...PENDING, platform: 'supabase' }), /platform must be local/],
    ['set_deck', withSource({ kind: 'feed' }), /source\.kind must be one of/],
    ['set_deck', withSource({ kind: 'status', status: ['pending', 'done'] }), /status\[1] must be one of/],
    ['set_deck', withSource({ kind: 'status', status: [] }), /status must be a list of 1/],
    ['set_deck', withSource({ kind: 'search' }), /source\.query is required/],
    ['set_deck', withSource({ kind: 'search', query: 'x'.repeat(2049) }), /query must be text/],
    ['set_deck', withSource({ kind: 'question', query: 'x' }), /source\.query is not a known field/],
    ['set_deck', withSource({ kind: 'question', constructor: 1 }), /constructor is not a known field/],
    ['set_deck', { ...withColumns(), title: ' ' }, /title must be text/],
    ['set_deck', { ...withColumns(), deckId: 'gone' }, /no deck with the id "gone"/],
    ['set_deck', { ...withColumns(), expectedRevision: undefined }, /expectedRevision is required/],
    ['delete_deck', { deckId: deck.id }, /expectedRevision is required/],
    ['delete_deck', { deckId: deck.id, expectedRevision: '1' }, /expectedRevision must be a whole number/],
    ['save_deck', {}, /deckId is required/],
    ['select_deck', { deckId: 'gone' }, /no deck/],
    ['get_deck', { deckId: 7 }, /deckId must be text/],
    ['list_decks', { all: true }, /all is not a known field/],
    ['get_column_posts', { columnId: 'c', limit: 51 }, /limit must be a whole number from 1 to 50/],
    ['get_column_posts', { columnId: 'c', offset: -1 }, /offset must be/],
    ['load_more_column', { columnId: 'other' }, /no column with the id "other"/],
  ]) {
    await board.refuses(name, input, 'invalid-input', message);
  }
  assert.deepEqual([await board.call('list_decks'), await api('GET', '/decks')], before);
});
