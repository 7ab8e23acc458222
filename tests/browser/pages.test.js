// An annotation belongs to its app and its page.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { addressOf, isSamePage } from '../../web/overlay/shell/address.js';
import { BoardDriver, column } from './support/board.js';
import { visit } from './support/browser.js';
import { Project } from './support/project.js';
import { record, request, seed } from './support/records.js';
import { html, scene } from './support/scene.js';
import { until } from './support/until.js';

const CASES = JSON.parse(readFileSync(new URL('../fixtures/same-page.json', import.meta.url)));
const titled = (title, body) => html(body).replace('Test', title);
const go = (page, address) => page.evaluate((address) => history.pushState(null, '', address), address);

/** Waits until the open page lists exactly these comments as its own, and the rest as other pages'. */
async function expectHere({ overlay }, here, elsewhere) {
  await overlay.button(/^All annotations/).click();
  for (const text of here) await overlay.list.getByRole('group', { name: 'This page' }).getByText(text).waitFor();
  for (const text of elsewhere)
    await overlay.list.getByRole('group', { name: 'Other pages' }).getByText(text).waitFor();
  assert.equal(await overlay.button(/^Annotation \d/).count(), here.length);
  await overlay.button('Close').click();
}

async function commentAt(t, url, text) {
  const tab = await visit(t, url);
  await tab.overlay.comment(tab.page.locator('h1'), text);
  await tab.overlay.marker('Pending').waitFor();
  return tab;
}

test('each case of the shared table holds', () => {
  for (const { route, page, same, other } of CASES) {
    const shows = (address) => isSamePage(addressOf(address, { search: '' }), addressOf(route, page));
    assert.deepEqual([...same, ...other].filter(shows), same, route);
  }
});

test('a marker and its comparison stay with the query that selects the content', async (t) => {
  const script = `document.querySelector('h1').textContent = new URLSearchParams(location.search).get('id') === '1' ? 'Ann' : 'Bob'`;
  const project = new Project(t, { 'users/index.html': html(`<h1 id="name"></h1><script>${script}</script>`) });
  const preview = await project.preview();
  const ann = await commentAt(t, `${preview.url}users/?id=1&tab=a`, 'Larger');
  const bob = await ann.openTab(`${preview.url}users/?id=2&tab=a`);
  await ann.page.close();
  const agent = await project.agent();
  const { id } = (await agent.call('claim_next')).annotation;
  await agent.call('claim_fix', { id });
  await bob.overlay.button(/^All annotations/).click();
  await bob.overlay.list
    .getByRole('group', { name: 'Other pages' })
    .getByText('/users/?id=1&tab=a · To verify')
    .waitFor();
  assert.equal((await agent.call('get_annotation', { id, live: true })).now.changes, undefined);
  assert.ok(!(await request(project, preview, 'GET', `/annotations/${id}`)).view.comparison);

  await bob.page.goto(`${preview.url}users/index.html?utm_source=mail&tab=a&id=1&v=3`);
  await until('it is on Ann', () =>
    bob.overlay.pointsAt(bob.overlay.marker('To verify'), bob.page.getByText('Ann', { exact: true })),
  );
});

test('ids that are masked still tell pages apart, in the overlay and on the board', async (t) => {
  const [one, other] = ['?id=507f1f77bcf86cd799439011', '?id=507f1f77bcf86cd799439012'];
  const tab = await scene(t, '<h1>User</h1>');
  await go(tab.page, one);
  await tab.overlay.comment(tab.page.locator('h1'), 'On one');
  assert.equal((await tab.stored())[0].fingerprint.page.search, '?id=[secret]');
  await expectHere(tab, ['On one'], []);
  await go(tab.page, other);
  await expectHere(tab, [], ['On one']);

  const board = await BoardDriver.on((await tab.openTab(`${tab.preview.url}__remarq/board/`)).page);
  const columns = [one, other].map((search, index) => column(`c${index}`, { kind: 'route', route: `/${search}` }));
  await board.call('set_deck', { title: 'Pages', columns });
  assert.deepEqual([(await board.settled('c0')).loadedCount, (await board.settled('c1')).loadedCount], [1, 0]);
});

test('an anchor is the same page, even one drawn late, and a screen of a hash router is not', async (t) => {
  const tab = await scene(t, '<meta charset="utf-8"><h1>Shop</h1><h2 id="über">Us</h2><a name="old"></a>');
  const { page, overlay } = tab;
  await go(page, '#über');
  await overlay.comment(page.locator('h1'), 'At an anchor');
  await go(page, '#inbox');
  await overlay.comment(page.locator('h1'), 'On a screen');
  await tab.stored(2);
  await expectHere(tab, ['On a screen'], ['At an anchor']);
  for (const address of ['/', '/index.html#old', '/#top', '/#über']) {
    await go(page, address);
    await expectHere(tab, ['At an anchor'], ['On a screen']);
  }
  await go(page, '/#late');
  await expectHere(tab, [], ['At an anchor', 'On a screen']);
  await page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<p id="late">Late</p>'));
  await expectHere(tab, ['At an anchor'], ['On a screen']);

  for (const [route, comment] of Object.entries({ '/': 'At an anchor', '/#inbox': 'On a screen' })) {
    const { views } = await request(tab.project, tab.preview, 'POST', '/posts', { source: { kind: 'route', route } });
    assert.deepEqual(
      views.map((view) => view.annotation.comment),
      [comment],
    );
  }
});

test('two stamped apps with one title and one port keep their markers apart, and a build keeps its own', async (t) => {
  const page = html('<h1>Welcome</h1>');
  const project = new Project(t, {
    'apps/shop/index.html': page,
    'apps/shop/dist/index.html': page,
    'apps/admin/index.html': page,
  });
  const shop = await project.preview({ target: 'apps/shop' });
  await (await commentAt(t, shop.url, 'In the shop')).page.close();
  const { annotations } = (await request(project, shop, 'GET', '/store')).store;
  const { entry, ...asReleased } = annotations[0].fingerprint.page;
  await seed(project, shop, [
    record('released', { fingerprint: { ...annotations[0].fingerprint, page: asReleased } }),
    record('widget', { fingerprint: { tagName: 'h1', domPath: 'h1', textContent: 'Welcome' } }),
  ]);
  await shop.kill();

  const admin = await visit(t, (await project.preview({ target: 'apps/admin', port: shop.port })).url);
  await expectHere(admin, ['Comment widget'], ['In the shop', 'Comment released']);
  await admin.overlay.button(/^All annotations/).click();
  await admin.overlay.list.getByText('In the shop').click();
  await admin.overlay.list.getByText('made in another app').waitFor();
  for (const target of ['apps/shop', 'apps/shop/dist']) {
    const again = await visit(t, (await project.preview({ target })).url);
    await expectHere(again, ['Comment widget', 'In the shop', 'Comment released'], []);
  }
});

test('unstamped apps behind one preview port are told by their servers and titles', async (t) => {
  const project = new Project(t, {});
  const host = (title) => project.host(titled(title, '<h1>Welcome</h1>'));
  const target = await host('Acme');
  const first = await project.preview({ target });
  await (await commentAt(t, first.url, 'In the shop')).page.close();
  await first.kill();

  const admin = await project.preview({ target: await host('Acme Admin'), port: first.port });
  await expectHere(await visit(t, admin.url), [], ['In the shop']);
  const staging = await project.preview({ target: await host('(2) [Staging] Acme') });
  await expectHere(await visit(t, staging.url), ['In the shop'], []);
  const retitled = await visit(t, (await project.preview({ target })).url);
  await retitled.page.evaluate(() => Object.assign(document, { title: 'Herbs' }));
  await go(retitled.page, '?ref=nav');
  await expectHere(retitled, ['In the shop'], []);
});
