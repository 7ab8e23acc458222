import assert from 'node:assert/strict';
import { test } from 'node:test';
import { boardScene, column, holdRequests, newestFirst, numbered, PENDING } from './support/board.js';
import { record, seed } from './support/records.js';

const ids = ({ posts }) => posts.map(({ id }) => id);
const isNextPage = (request) => 'after' in request.postDataJSON();
const show = (board, ...columns) => board.call('set_deck', { title: 'Test', columns });

test('each kind of source finds its annotations, and finding none is a success', async (t) => {
  const { project, board } = await boardScene(t, [
    record('old', { timestamp: 1, comment: 'café café' }),
    record('new', { timestamp: 2, comment: 'The café sign hangs a little too low', status: 'in_progress' }),
    record('routed', { timestamp: 3, route: '/shop#/cart', status: 'fixed_unverified' }),
    record('filed', { timestamp: 4, author: 'Reviewer', fingerprint: { sourceLocation: 'src/Pay.tsx:1:0' } }),
  ]);
  await (await project.agent()).call('reply', { id: 'new', message: 'How low?', question: true });
  for (const [source, expected] of [
    [{ kind: 'search', query: 'cafe' }, ['new', 'old']],
    [{ kind: 'search', query: 'cafe', order: 'Top' }, ['old', 'new']],
    [{ kind: 'search', query: '"nothing AND (' }, []],
    [{ kind: 'status', status: ['in_progress', 'fixed_unverified'] }, ['routed', 'new']],
    [{ kind: 'question' }, ['new']],
    [{ kind: 'route', route: 'http://localhost:3000/shop?page=2#/cart' }, ['routed']],
    [{ kind: 'file', file: 'Pay' }, ['filed']],
    [{ kind: 'user', name: 'reviewer' }, ['filed']],
  ]) {
    await show(board, column('c', source));
    const snapshot = await board.settled('c');
    assert.deepEqual([snapshot.status, ids(snapshot)], ['ready', expected], JSON.stringify(source));
  }
});

test('overlapping calls for more make one request, and each page holds only what it added', async (t) => {
  const records = numbered(45);
  const all = newestFirst(records);
  const { page, board } = await boardScene(t, records);
  await show(board, column('c', PENDING));
  const first = await board.settled('c', undefined, { offset: 5, limit: 10 });
  assert.deepEqual([ids(first), first.loadedCount, first.nextOffset, first.hasMore], [all.slice(5, 15), 20, 15, true]);

  const { held, release, arrival } = await holdRequests(page, '**/posts', isNextPage);
  const calls = [1, 2, 3].map(() => board.call('load_more_column', { columnId: 'c' }));
  await arrival();
  assert.equal((await board.call('get_column_posts', { columnId: 'c' })).loading, true);
  release();
  for (const second of await Promise.all(calls)) {
    assert.deepEqual(
      [ids(second), second.offset, second.nextOffset, second.hasMore],
      [all.slice(20, 40), 20, null, true],
    );
  }
  assert.equal(held.length, 1);

  const third = await board.call('load_more_column', { columnId: 'c' });
  assert.deepEqual([ids(third), third.hasMore], [all.slice(40), false]);
  assert.deepEqual(ids(await board.call('load_more_column', { columnId: 'c' })), []);
  assert.deepEqual(ids(await board.settled('c')), all);
});

test('no post is repeated or skipped while annotations come, change and go', async (t) => {
  const records = numbered(44);
  const all = newestFirst(records);
  const { project, preview, page, board, api } = await boardScene(t, records);
  const agent = await project.agent();
  await show(board, column('c', PENDING));
  await board.settled('c');

  await seed(project, preview, [record('x1', { timestamp: 2e12 }), record('x2', { timestamp: 3e12 })]);
  await agent.call('acknowledge', { id: all[3] });
  const top = ['x2', 'x1', ...all.slice(0, 20).toSpliced(3, 1)];
  await board.settled('c', (snapshot) => ids(snapshot).join() === top.join());

  // These happen while the next page is on its way: the last post held goes, and one that was still to come.
  const { release, arrival } = await holdRequests(page, '**/posts', isNextPage);
  await board.column('c').getByRole('button', { name: 'Load more' }).scrollIntoViewIfNeeded();
  await arrival();
  await api('DELETE', `/annotations/${all[19]}`);
  await agent.call('dismiss', { id: all[25], reason: 'No' });
  await agent.call('release', { id: all[3] });
  release();

  const expected = ['x2', 'x1', ...all.filter((id) => id !== all[19] && id !== all[25])];
  await board.post('c', `Comment ${all[39]}`).scrollIntoViewIfNeeded();
  await board.settled('c', (snapshot) => ids(snapshot).join() === expected.join());
  assert.deepEqual(
    await board.column('c').getByRole('button').allTextContents(),
    expected.map((id) => `Comment ${id}`),
  );
  await board.column('c').getByText('44', { exact: true }).waitFor();
});

test('a ranked column repeats no post when the ranking shifts between pages', async (t) => {
  const { project, preview, page, board } = await boardScene(t, numbered(30, { comment: 'A wide gap here' }));
  await show(board, column('c', { kind: 'search', query: 'gap', order: 'Top' }));
  await board.settled('c');
  const { release, arrival } = await holdRequests(page, '**/posts', isNextPage);
  const more = board.call('load_more_column', { columnId: 'c' });
  await arrival();
  await seed(project, preview, [record('best', { comment: 'gap' })]);
  release();
  assert.equal(ids(await more).length, 10);
  const final = await board.settled('c', ({ loadedCount }) => loadedCount === 31);
  assert.deepEqual([new Set(ids(final)).size, ids(final)[0]], [31, 'best']);
});

test('more cannot be loaded during a first load or a refresh, or for a deck or column that was swapped', async (t) => {
  const { project, preview, page, board } = await boardScene(t, numbered(25));
  const more = { columnId: 'c' };
  let requests = await holdRequests(page, '**/posts');
  const { deck } = await show(board, column('c', PENDING));
  assert.equal((await board.call('get_column_posts', more)).status, 'loading');
  await board.column('c').getByText('Loading…').waitFor();
  await board.refuses('load_more_column', more, 'tool-error', /is loading/);
  requests.release();
  await board.settled('c');

  requests = await holdRequests(page, '**/posts');
  await seed(project, preview, [record('draft', { status: 'draft' })]);
  await requests.arrival();
  await board.refuses('load_more_column', more, 'tool-error', /is loading/);
  requests.release();

  for (const swap of [
    () => show(board, column('c', PENDING)),
    () =>
      board.call('set_deck', { deckId: deck.id, title: 'Test', columns: [column('c', { kind: 'file', file: 'x' })] }),
  ]) {
    await board.call('select_deck', { deckId: deck.id });
    await board.settled('c');
    requests = await holdRequests(page, '**/posts', isNextPage);
    const refusal = board.refuses('load_more_column', more, 'tool-error', /swapped/);
    await requests.arrival();
    await swap();
    requests.release();
    await refusal;
    assert.ok((await board.settled('c')).loadedCount <= 20, 'the late page is dropped');
  }
});

test('a column that fails shows its own error, keeps its posts, and can be tried again', async (t) => {
  const { page, board } = await boardScene(t, numbered(25));
  const failOnce = (matches) =>
    page.route('**/posts', async function fail(route) {
      if (!matches(route.request())) return route.fallback();
      await route.fulfill({ status: 500, json: { code: 'internal', error: 'The disk is full' } });
      await page.unroute('**/posts', fail);
    });
  await failOnce((request) => request.postDataJSON().source.kind === 'user');
  await show(board, column('bad', { kind: 'user', name: 'Tester' }), column('good', PENDING));
  await board.column('bad').getByRole('alert').getByText('The disk is full').waitFor();
  const [bad, good] = [await board.settled('bad'), await board.settled('good')];
  assert.deepEqual([bad.status, bad.error, good.status, good.loadedCount], ['error', 'The disk is full', 'ready', 20]);
  assert.equal((await board.call('load_more_column', { columnId: 'bad' })).posts.length, 20);

  await failOnce(isNextPage);
  await board.refuses('load_more_column', { columnId: 'good' }, 'tool-error', /disk is full/);
  assert.equal((await board.settled('good')).loadedCount, 20);
  const retried = await board.call('load_more_column', { columnId: 'good' });
  assert.deepEqual([retried.status, retried.posts.length], ['ready', 5]);
  assert.equal(await page.getByText('The disk is full').count(), 0);
});

test('after an outage the columns catch up, and what the person did meanwhile is sent', async (t) => {
  const { project, preview, page, board } = await boardScene(t, [record('a'), record('b')]);
  await board.post('Pending', 'Comment a').click();
  await preview.kill();
  await board.button('Dismiss').click();
  await page.keyboard.type('Not needed\n');
  await page.getByRole('status').getByText('1 unsent').waitFor();
  const agent = await project.agent();
  await agent.call('claim_fix', { id: 'b' });
  await project.preview({ port: preview.port });
  await board.post('To verify', 'Comment b').waitFor();
  await board.column('Pending').getByText('Nothing here').waitFor();
  assert.equal((await agent.call('get_annotation', { id: 'a' })).status, 'dismissed');
});
