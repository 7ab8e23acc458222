import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from './support/axe.js';
import { scene } from './support/scene.js';
import { until } from './support/until.js';

const CARDS = `<style>.card { display: inline-block; padding: 16px; } .buy { padding: 8px; }</style>
<nav><a href="#a">Home</a> <a href="#b">Kits</a></nav>
<main><div class="card" id="first">
<h2>Basil</h2>
<button class="buy"><span>Buy basil</span></button>
</div><div class="card">
<h2>Mint</h2>
<button class="buy active"><span>Buy mint</span></button>
</div>
<button class="buy" hidden>Sold out</button> <button class="help">Help</button>
<p>See <a href="#c">terms</a></p></main>`;
const PIXEL = 'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==';

const clipboardOf = (page) => page.evaluate(() => navigator.clipboard.readText());

test('the pick moves with its words and images, and tried values wait on their element', async (t) => {
  const { project, page, overlay, stored } = await scene(t, CARDS);
  const buy = page.locator('.buy').first();
  await overlay.tryOn(buy, { 'Padding left and right': '20' }, { position: { x: 3, y: 3 } });
  await overlay.textbox('Comment').fill('Too tight');
  const chooser = page.waitForEvent('filechooser');
  await overlay.button('Attach an image').click();
  await (await chooser).setFiles({ name: 'a.png', mimeType: 'image/png', buffer: Buffer.from(PIXEL, 'base64') });
  await overlay.button('Remove image').waitFor();

  await overlay.button('Widen to .card').click();
  await overlay.composer.getByText('The values that you tried on Button are left out').waitFor();
  assert.equal(await buy.getAttribute('style'), null);
  await assertAccessible(page, 'remarq-overlay');
  await overlay.button('Narrow to Button').click();
  await overlay.composer.getByRole('list', { name: 'Tried values' }).getByText('20px').waitFor();

  await overlay.button('Widen to .card').press('Enter');
  await overlay.button('Widen to Section').and(page.locator(':focus')).waitFor();
  assert.equal(await overlay.textbox('Comment').inputValue(), 'Too tight');
  await overlay.button('Send').click();
  const [{ id, fingerprint }] = await stored();
  assert.deepEqual([fingerprint.id, fingerprint.tried], ['first', undefined]);
  const agent = await project.agent();
  const full = await until('both images are there', async () => {
    const answer = await agent.call('get_annotation', { id });
    return answer.images?.length === 2 && answer;
  });
  assert.deepEqual([full.source.line, full.images.map(({ kind }) => kind).sort()], [3, ['before', 'reference']]);
});

test('the others like it are counted and outlined, and the agent is told which are meant', async (t) => {
  const { project, page, overlay, stored } = await scene(t, CARDS);
  const choice = overlay.composer.getByRole('group', { name: 'Which elements' });
  await overlay.pick(page.getByText('terms'));
  assert.equal(await choice.count(), 0, 'the links of the navigation are not like it');
  await page.keyboard.press('Escape');

  await overlay.pick(page.locator('.buy').first(), { position: { x: 3, y: 3 } });
  await overlay.button('All 2 like it').click();
  const outline = await page.locator('remarq-overlay .alike').boundingBox();
  const other = await page.locator('.buy.active').boundingBox();
  for (const side of ['x', 'y', 'width']) assert.ok(Math.abs(outline[side] - other[side]) < 1, side);
  await overlay.textbox('Comment').focus();
  await overlay.write('Rounder');
  const [{ id, fingerprint }] = await stored();
  assert.deepEqual(fingerprint.scope, { choice: 'all', count: 2, by: 'look' });
  const { scope } = await (await project.agent()).call('get_annotation', { id });
  assert.match(scope, /^All 2 like it on the page, not only this one\./);
  await overlay.marker('Pending').click();
  await overlay.card.getByText('All 2 like it.').waitFor();
});

test('one tag in the source makes elements alike, whatever their classes', async (t) => {
  const script = `<ul></ul>
<template><li data-remarq-source="index.html:2:11" class="row">Row</li></template><p class="row">Other</p>
<script>for (const kind of ['ok', 'late', 'lost']) {
  const row = document.querySelector('template').content.firstChild.cloneNode(true);
  row.classList.add(kind);
  document.querySelector('ul').append(row);
}</script>`;
  const { page, overlay, stored } = await scene(t, script);
  await overlay.pick(page.locator('.late'));
  await overlay.button('Only this one').press('Enter');
  await overlay.textbox('Comment').focus();
  await overlay.write('Red');
  assert.deepEqual((await stored())[0].fingerprint.scope, { choice: 'one', count: 3, by: 'source' });
});

test('the copy key gives a ticket that needs no tools, and Send does not wait for the sharing prompt', async (t) => {
  const { page, overlay, stored } = await scene(t, CARDS);
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await overlay.pick(page.getByRole('heading', { name: 'Mint' }));
  await page.keyboard.type('Smaller');
  await page.keyboard.press('ControlOrMeta+c');
  await overlay.composer.getByText('Copied').waitFor();
  const ticket = await clipboardOf(page);
  assert.match(ticket, /Smaller[\s\S]*source: index\.html:7:0\n[\s\S]*## Instructions/);
  assert.doesNotMatch(ticket, /acknowledge|claim|get_annotation|remarq \w/);
  await stored(0);

  await page.keyboard.press('ControlOrMeta+a');
  await page.keyboard.press('ControlOrMeta+c');
  assert.equal(await clipboardOf(page), 'Smaller', 'a selection is copied as ever');

  await page.evaluate(() => {
    navigator.mediaDevices.getDisplayMedia = () => new Promise(() => {});
  });
  await overlay.button('Exact before and after pictures (shares this tab)').click();
  await overlay.composer.getByText('Send does not wait').waitFor();
  await overlay.button('Send').click();
  await stored();

  await overlay.marker('Pending').click();
  await overlay.button('Copy for a chat').click();
  await overlay.card.getByText('Copied').waitFor();
  assert.equal(await clipboardOf(page), ticket);
});
