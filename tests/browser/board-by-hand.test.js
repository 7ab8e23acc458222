// The board in a browser without WebMCP.
import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { assertAccessible } from './support/axe.js';
import { BoardDriver, boardScene } from './support/board.js';
import { visit } from './support/browser.js';
import { OverlayDriver } from './support/overlay-driver.js';
import { Project } from './support/project.js';
import { record, seed } from './support/records.js';
import { until } from './support/until.js';

const byHand = (t, records, profile) => boardScene(t, records, { webMcp: false, ...profile });
const fixed = (id, timestamp) => record(id, { status: 'fixed_unverified', timestamp });

test('`remarq board` pairs one browser by a code, and opens on the temporary deck', async (t) => {
  const project = new Project(t);
  const server = await project.board();
  await seed(project, server, [record('a')]);
  const { token } = JSON.parse(project.read('.remarq/config.json'));
  assert.ok(!server.url.includes(token));
  const { page } = await visit(t, server.url, { webMcp: false });
  const board = await BoardDriver.on(page);
  assert.equal(await page.evaluate(() => 'modelContext' in document), false);
  assert.deepEqual(await board.headings(), ['Pending', 'In progress', 'Needs an answer', 'To verify']);
  assert.equal(new URL(page.url()).hash, '');
  await page.goto('about:blank');
  await page.goto(server.url);
  await board.post('Pending', 'Comment a').waitFor();
  assert.equal(await page.getByRole('link').count(), 0, 'no page is known for this record');

  const stranger = (await visit(t, server.url, { webMcp: false })).page;
  await stranger.getByText('was used already').waitFor();
  await assertAccessible(stranger);
  await stranger.getByLabel('Token').fill('not-the-right-token');
  await stranger.keyboard.press('Enter');
  await stranger.getByRole('alert').getByText('did not accept').waitFor();
  await stranger.getByLabel('Token').fill(token);
  await stranger.keyboard.press('Enter');
  await stranger.getByText('Comment a').waitFor();
});

test('a deck is made, reordered, saved, exported, deleted and imported', async (t) => {
  const { page, board, api } = await byHand(t, [record('a', { comment: 'Too much padding' }), fixed('b', 1)]);
  const fields = (number) => board.dialog.getByRole('group', { name: `Column ${number}` });
  await board.button('New deck').click();
  await page.keyboard.type('Spacing');
  for (let count = 0; count < 6; count++) await board.button('Add column').click();
  assert.ok(await board.button('Add column').isDisabled());
  for (let count = 0; count < 4; count++) await fields(1).getByRole('button', { name: 'Remove column' }).click();
  await fields(1).getByLabel('To verify').check();
  await fields(1).getByLabel('Title').fill('Open');
  await fields(2).getByLabel('Shows').selectOption('Search');
  await fields(2).getByLabel('Words').fill('padding');
  await fields(2).getByRole('button', { name: 'Move earlier' }).click();
  await board.button('Create').click();
  await board.post('Open', 'Comment b').waitFor();
  await board.post('Search for “padding”', 'Too much padding').waitFor();
  assert.deepEqual(await board.headings(), ['Search for “padding”', 'Open']);

  await board.button('Save deck').click();
  await board.button('Spacing').waitFor();
  await board.button('Review temporary').click();
  await board.column('In progress').waitFor();
  await board.button('Spacing').click();
  const [download] = await Promise.all([page.waitForEvent('download'), board.button('Export deck').click()]);
  await board.button('Delete deck').click();
  await board.button('Delete for good').click();
  await board.button('Spacing').waitFor({ state: 'detached' });

  const importing = async (text) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), board.button('Import deck').click()]);
    await chooser.setFiles({ name: 'deck.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  };
  for (const [text, problem] of [
    ['not JSON', 'deck.json is not JSON'],
    ['null', 'title is required'],
    ['{"title": "T", "columns": [{}]}', 'columns[0].title is required'],
    [' '.repeat(600_000), 'over 512 KiB'],
  ]) {
    await importing(text);
    await page.getByRole('alert').getByText(problem).waitFor();
  }
  await importing(`\uFEFF${(await readFile(await download.path(), 'utf8')).replaceAll('\n', '\r\n')}`);
  await board.button('Spacing temporary').waitFor();
  assert.deepEqual(await board.headings(), ['Search for “padding”', 'Open']);
  assert.deepEqual((await api('GET', '/decks')).decks, []);
});

test('fixes are judged one after another, by keyboard alone', async (t) => {
  const records = [record('asked'), fixed('a', 4), fixed('b', 3), fixed('c', 2), fixed('d', 1)];
  const { project, page, board } = await byHand(t, records);
  const agent = await project.agent();
  const opened = (id) => board.detail.getByText(`Comment ${id}`).waitFor();
  const reaches = (id, status) =>
    until(`${id} is ${status}`, async () => (await agent.call('get_annotation', { id })).status === status);
  await agent.call('acknowledge', { id: 'asked' });
  await agent.call('reply', { id: 'asked', message: 'Which one?', question: true });
  await board.column('Needs an answer').getByText('Which one?').waitFor();
  await board.column('In progress').getByText('Which one?').waitFor();
  await board.column('Pending').getByText('Nothing here').waitFor();

  await page.keyboard.type('jl\n');
  await opened('asked');
  await page.keyboard.type('The left one\n');
  await board.post('Pending', 'Comment asked').waitFor();
  await board.column('Needs an answer').getByText('Nothing here').waitFor();
  await page.keyboard.press('Escape');

  await page.keyboard.type('lv\n');
  await opened('a');
  const devtools = await page.context().newCDPSession(page);
  const russianV = { key: 'м', code: 'KeyV', windowsVirtualKeyCode: 86 };
  await devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...russianV });
  await opened('b');
  await page.getByRole('status').getByText('Verified. Next: Comment b').waitFor();
  await page.keyboard.type('xStill tight\n');
  await opened('c');
  await page.keyboard.type('rThanks\n');
  await board.detail.getByRole('list', { name: 'History' }).getByText('Thanks').waitFor();
  await board.detail.getByRole('textbox').waitFor({ state: 'detached' });
  await page.keyboard.type('jk');
  await opened('c');
  await page.keyboard.type('dDuplicate\n');
  await opened('d');
  await agent.call('dismiss', { id: 'd', reason: 'Already done' });
  await board.button('Reopen').waitFor();
  await page.keyboard.press('o');
  for (const [id, status] of Object.entries({ a: 'verified', b: 'pending', c: 'dismissed', d: 'pending' })) {
    await reaches(id, status);
  }
  assert.equal((await agent.call('get_annotation', { id: 'b' })).rejection, 'Still tight');
});

test('a double click verifies one fix, and typed text is neither dropped by a click nor by a reload', async (t) => {
  const { page, board, api } = await byHand(t, [fixed('a', 3), fixed('b', 2), fixed('c', 1)]);
  await board.post('To verify', 'Comment a').click();
  await board.button('Verify').click();
  await board.detail.getByText('Comment b').waitFor();
  await page.mouse.down({ clickCount: 2 });
  await page.mouse.up({ clickCount: 2 });
  await board.button('Reject').click();
  await page.keyboard.type('Half a thou');
  await board.post('To verify', 'Comment c').click();
  await page.keyboard.type('ght');
  await page.reload();
  assert.equal(await board.detail.getByLabel('Reason').inputValue(), 'Half a thought');
  assert.equal((await api('GET', '/annotations/b')).view.annotation.status, 'fixed_unverified');
});

test('a post shows its pictures and what changed, and leads to its element and its present line', async (t) => {
  const { project, preview, page, board } = await byHand(t, [], { isWhole: true });
  const site = await page.context().newPage();
  const overlay = new OverlayDriver(site);
  await site.goto(`${preview.url}?ref=mail`);
  await overlay.pick(site.locator('.cramped'));
  await overlay.shareTab();
  await overlay.write('Roomier');
  const agent = await project.agent();
  const { id } = (await agent.call('claim_next')).annotation;
  project.replace('style.css', 'padding: 2px 5px', 'padding: 9px');
  await agent.call('claim_fix', { id, summary: 'More padding' });
  await board.column('To verify').getByText('padding 2px 5px → 9px').waitFor();
  await board.column('To verify').getByRole('img', { name: 'After the fix' }).waitFor();
  await site.close();

  project.replace('index.html', '<main>', '<main>\n\n');
  await board.button('Settings and keys').click();
  await board.dialog.getByLabel('Editor').selectOption('Zed');
  await board.button('Done').click();
  await board.post('To verify', 'Roomier').click();
  for (const name of ['Before the fix', 'After the fix']) await board.detail.getByRole('img', { name }).waitFor();
  assert.equal(
    await board.detail.getByRole('link', { name: 'Open in editor' }).getAttribute('href'),
    `zed://file${project.folder}/index.html:${project.lineOf('index.html', 'Choose a kit')}:13`,
  );
  const [opened] = await Promise.all([page.context().waitForEvent('page'), page.keyboard.press('p')]);
  await new OverlayDriver(opened).card.getByText('Roomier').waitFor();
  assert.equal(opened.url(), `${preview.url}?ref=mail`);
});

test("an annotation's text stays text, and none of its fields makes a link to another site or a script", async (t) => {
  const markup = '<img src=x onerror="throw 1">';
  const at = (origin) => ({ fingerprint: { page: { origin, search: '' } } });
  const records = [
    { comment: markup, author: markup, route: 'javascript:throw 2' },
    { route: '//other.test/' },
    { route: '/\\other.test', fingerprint: { sourceLocation: '../outside.js:1:0' } },
    { route: 'https://other.test/#x', fingerprint: { page: 7, sourceLocation: '/etc/hosts:1:0' } },
    at('https://other.test'),
    at('javascript://localhost:1/%0Athrow 3'),
    at('http://localhost.other.test'),
    at('http://localhost:5173'),
  ].map((fields, index) => record(`r${index}`, { timestamp: 100 - index, ...fields }));
  const { preview, page, board } = await byHand(t, records);
  await board.post('Pending', markup).click();
  await board.detail.getByText(markup).first().waitFor();
  assert.equal(await page.getByRole('main').locator('img').count(), 0);
  const origins = await board
    .column('Pending')
    .getByRole('link')
    .evaluateAll((links) => links.map((link) => link.origin));
  assert.deepEqual(origins, [...Array(7).fill(new URL(preview.url).origin), 'http://localhost:5173']);
  for (const id of ['r2', 'r3']) {
    await board.post('Pending', `Comment ${id}`).click();
    await board.detail.getByText('that line may be wrong').waitFor();
    assert.equal(await board.detail.getByRole('link', { name: 'Open in editor' }).count(), 0);
  }
});

test('the board runs no inline script, and no other site can frame it', async (t) => {
  const { project, page } = await byHand(t);
  await assert.rejects(page.addScriptTag({ content: 'window.ran = true' }), /Content Security Policy/);
  const framing = await project.host(`<iframe src="${page.url()}"></iframe>`);
  await page.goto(framing);
  assert.match(page.frames()[1].url(), /^chrome-error:/);
});

for (const [colorScheme, width] of [
  ['light', 1280],
  ['dark', 360],
]) {
  test(`axe-core finds no violation in the ${colorScheme} board at ${width} px, and nothing overflows`, async (t) => {
    const statuses = ['pending', 'in_progress', 'fixed_unverified'];
    const records = statuses.map((status) => record(status, { status, route: '/a/long/route/'.repeat(9) }));
    const beforeLoad = () =>
      addEventListener('securitypolicyviolation', ({ violatedDirective }) => {
        throw new Error(violatedDirective);
      });
    const profile = { colorScheme, viewport: { width, height: 700 }, beforeLoad };
    const { project, preview, page, board } = await byHand(t, records, profile);
    const check = async () => {
      await assertAccessible(page);
      assert.equal(await page.evaluate(() => document.body.scrollWidth), width);
    };
    await (await project.agent()).call('reply', { id: 'in_progress', message: 'Which one?', question: true });
    await board.column('Needs an answer').getByText('Which one?').waitFor();
    await check();
    for (const opener of [
      board.post('To verify', 'Comment fixed_unverified'),
      ...['Edit deck', 'Settings and keys'].map((name) => board.button(name)),
    ]) {
      await opener.click();
      await check();
      await page.keyboard.press('Escape');
    }
    await preview.kill();
    await board.button('Save deck').click();
    await page.getByRole('alert').getByText('That failed').waitFor();
    await check();
  });
}

test('the arrows scroll an open post, and its keys work after Settings and after Discard', async (t) => {
  const long = record('long', { status: 'fixed_unverified', timestamp: 3, comment: `Long\n${'line\n'.repeat(99)}` });
  const { page, board } = await byHand(t, [long, fixed('b', 2), fixed('c', 1)]);
  await board.column('To verify').getByRole('button', { name: 'Long' }).click();
  await page.keyboard.press('ArrowDown');
  const details = board.detail.getByRole('group', { name: 'Details' });
  await until('it has scrolled', () => details.evaluate(({ scrollTop }) => scrollTop > 0));

  await board.button('Settings and keys').click();
  await page.keyboard.press('Escape');
  await board.dialog.waitFor({ state: 'detached' });
  await page.keyboard.press('j');
  await board.detail.getByText('Comment b').waitFor();

  const refusal = { status: 409, json: { code: 'stale_verdict', error: 'Stale.' } };
  await page.route('**/actions', (route) => route.fulfill(refusal), { times: 1 });
  await page.keyboard.press('v');
  await page.getByRole('alert').getByText('Comment b').waitFor();
  await board.button('Discard').click();
  await page.getByText('was not applied').waitFor({ state: 'hidden' });
  await page.keyboard.press('x');
  await board.detail.getByLabel('Reason').waitFor();
});

test('on a phone, Back closes what is open, asks about typed text, and only then leaves', async (t) => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };
  const { page, board } = await byHand(t, [record('a')], phone);
  const address = page.url();
  const back = () => page.evaluate(() => history.back());
  const isCovered = (wanted) => page.waitForFunction((wanted) => Boolean(history.state) === wanted, wanted);
  await board.post('Pending', 'Comment a').tap();
  await board.button('Settings and keys').tap();
  await back();
  await board.dialog.waitFor({ state: 'detached' });
  await isCovered(true);
  await board.button('Reply').tap();
  await page.keyboard.type('Half');
  await back();
  await board.button('Keep writing').tap();
  await board.button('Cancel').tap();
  await isCovered(true);
  await back();
  await board.detail.waitFor({ state: 'detached' });
  assert.equal(page.url(), address);

  await board.post('Pending', 'Comment a').tap();
  await board.button('Close').tap();
  await isCovered(false);
  await page.goBack();
  assert.equal(page.url(), 'about:blank');
});
