// Containers in plain HTML: for the agent, on the live page, and for the person.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from './support/axe.js';
import { html, scene } from './support/scene.js';

const SHELF = `
<main>
  <div class="shelf" style="display: flex; flex-wrap: wrap; gap: 8px">
    <div><a href="#tea">Tea</a></div>
    <div><a href="#jam">Jam</a></div>
  </div>
  <footer>Open daily</footer>
</main>`;

const outline = ({ origins }) => origins.within.map(({ line, code, layout, unsure }) => [line, code, layout, unsure]);

test('containers reach the first that lays out its siblings, and follow edits', async (t) => {
  const { project, page, overlay } = await scene(t, SHELF);
  const agent = await project.agent();
  await overlay.comment(page.getByText('Jam'), 'Further apart');
  const { annotation } = await agent.call('claim_next', { timeoutSeconds: 15 });
  const shelf = '<div class="shelf" style="display: flex; flex-wrap: wrap; gap: 8px">';
  assert.deepEqual(outline(annotation), [
    [5, '<div>', undefined, undefined],
    [3, shelf, 'flex, wrap, gap 8px', undefined],
  ]);

  await t.test('the open page tells what an edit changed', async () => {
    const { id } = annotation;
    assert.deepEqual((await agent.call('get_annotation', { id, live: true })).now.changes, []);
    const edited = SHELF.replace('gap: 8px', 'gap: 20px').replace('"#jam"', '"#jam" style="opacity: 0.5"');
    await Promise.all([page.waitForEvent('load'), project.write('index.html', html(`\n${edited}`))]);
    await overlay.marker('In progress').waitFor();
    await page.getByText('Jam').hover({ position: { x: 1, y: 12 } });
    const { now } = await agent.call('get_annotation', { id, live: true });
    assert.match(JSON.stringify(now.changes), /opacity.*1.*0\.5/);
    assert.deepEqual(outline(now)[1], [4, shelf.replace('8px', '20px'), 'flex, wrap, gap 20px', undefined]);

    await page.evaluate(() => history.pushState(null, '', '?shelf=2'));
    assert.equal((await agent.call('get_annotation', { id, live: true })).now.changes, undefined, 'another page');
  });
});

test('a container is not mistaken for a twin that moved into its place', async (t) => {
  const { project, page, overlay, stored } = await scene(t, SHELF);
  await overlay.comment(page.getByText('Tea'), 'Further apart');
  await stored();
  project.replace('index.html', '    <div><a href="#tea">', '    <div><b>New</b></div>\n    <div><a href="#tea">');
  const { annotation } = await (await project.agent()).call('claim_next');
  assert.equal(annotation.source.line, 5);
  assert.deepEqual(outline(annotation)[0], [5, '<div>', undefined, undefined]);
});

test('without stamps, the tags around the element in its file are its containers', async (t) => {
  const { project, page, overlay } = await scene(t, SHELF, { headers: {} });
  await overlay.comment(page.getByText('Jam'), 'Further apart');
  const { annotation } = await (await project.agent()).call('claim_next', { timeoutSeconds: 15 });
  assert.equal(annotation.foundBy, 'search');
  assert.deepEqual(
    annotation.origins.within.map(({ line }) => line),
    [5, 3],
  );
});

test('the composer and the card list the lines as links, once asked', async (t) => {
  const { project, page, overlay } = await scene(t, SHELF);
  const asked = [];
  page.on('request', (request) => request.url().endsWith('/origins') && asked.push(request));
  await overlay.pick(page.getByText('Jam'));
  assert.deepEqual(await overlay.composer.locator('.caption > *').allTextContents(), ['Link', 'Jam', 'index.html:5']);
  await page.keyboard.type('Further apart');
  assert.equal(asked.length, 0);

  await overlay.composer.getByText('In the code').press('Enter');
  const shelf = { name: /^Within.*shelf.*index\.html\s*:3/ };
  const target = `file${project.folder}/index.html:3:1`;
  assert.equal(await overlay.composer.getByRole('link', shelf).getAttribute('href'), `vscode://${target}`);
  await overlay.composer.getByRole('combobox', { name: 'Opens in' }).selectOption('Zed');
  await assertAccessible(page, 'remarq-overlay');
  await overlay.button('Send').click();

  await overlay.marker('Pending').click();
  await overlay.card.getByText('In the code').click();
  assert.equal(await overlay.card.getByRole('link', shelf).getAttribute('href'), `zed://${target}`);
});
