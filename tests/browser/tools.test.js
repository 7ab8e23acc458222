import assert from 'node:assert/strict';
import { readFile } from 'node:fs/promises';
import { test } from 'node:test';
import { LAN_HOST, visit } from './support/browser.js';
import { Project } from './support/project.js';
import { record, seed } from './support/records.js';
import { html, scene } from './support/scene.js';
import { until } from './support/until.js';

test('the list sorts annotations by place, and leads to one on another page', async (t) => {
  const { preview, page, overlay } = await scene(t);
  await page.goto(`${preview.url}kits.html`);
  await overlay.comment(page.getByText('22.00 USD'), 'Use the dollar sign');
  await page.goto(preview.url);
  await page.setViewportSize({ width: 700, height: 800 });
  await overlay.comment(page.locator('.lede'), 'Too wide on a tablet');
  await page.setViewportSize({ width: 1280, height: 800 });
  await overlay.comment(page.locator('h1'), 'A typo');

  await overlay.button(/^All annotations/).click();
  const section = (name) => overlay.list.getByRole('group', { name }).getByRole('button');
  await section('This page').getByText('A typo').waitFor();
  assert.match(await section('Other widths').textContent(), /^Too wide on a tablet.*700 px/);
  await section('Other pages').getByText('Use the dollar sign').click();
  await page.waitForURL('**/kits.html');
  await overlay.card.getByText('Use the dollar sign').waitFor();
});

test('an export can be imported into another project, and a bad file is named', async (t) => {
  const { page, overlay } = await scene(t);
  await overlay.comment(page.locator('h1'), 'A typo');
  await overlay.marker('Pending').waitFor();
  await overlay.button(/^All annotations/).click();
  const [download] = await Promise.all([page.waitForEvent('download'), overlay.button('Export').click()]);

  const other = await scene(t);
  await other.overlay.button(/^All annotations/).click();
  const importing = async (buffer) => {
    const [chooser] = await Promise.all([
      other.page.waitForEvent('filechooser'),
      other.overlay.button('Import').click(),
    ]);
    await chooser.setFiles({ name: 'annotations.json', mimeType: 'application/json', buffer });
  };
  await importing(Buffer.from('not JSON'));
  await other.overlay.list.getByText('Could not import').waitFor();
  await importing(await readFile(await download.path()));
  await other.overlay.list.getByText('1 added').waitFor();
  await other.overlay.marker('Pending').waitFor();
});

test('on a plain-http network address, a paired page copies, or says that it could not', async (t) => {
  const project = new Project(t, { 'index.html': html('<h1>Shop</h1><textarea></textarea>') });
  project.allowOrigins(`http://${LAN_HOST}:*`);
  const { page, overlay } = await visit(t, `http://${LAN_HOST}:${(await project.preview()).port}/`);
  await overlay.connection('Not paired').waitFor();
  assert.equal(await page.evaluate(() => isSecureContext), false);
  assert.ok(await page.evaluate((token) => Remarq.pair(token), JSON.parse(project.read('.remarq/config.json')).token));
  await overlay.comment(page.locator('h1'), 'Larger, please');
  await overlay.marker('Pending').waitFor();

  await overlay.button(/^All annotations/).click();
  await overlay.button('Copy as Markdown').click();
  await overlay.list.getByText('Copied.').waitFor();
  await page.locator('body textarea').press('ControlOrMeta+v');
  assert.match(await page.locator('body textarea').inputValue(), /Larger, please/);

  await page.evaluate(() => Object.assign(document, { execCommand: () => false }));
  await overlay.button('Copy as Markdown').click();
  await overlay.list.getByText('Could not copy').waitFor();
});

test('the quality gate shows its verdict and rewrite, and its failure blocks nothing', async (t) => {
  const { page, overlay, stored } = await scene(t);
  await page.evaluate(() => {
    const vague = { score: 'ambiguous', issues: ['It names no property'], suggestedRewrite: 'Make the heading 40px' };
    const answers = {
      'Fix it': async ({ viewport, fingerprint }) => ({
        ...vague,
        clarifyingQuestions: [`${fingerprint.tagName} at ${viewport.width}?`],
      }),
      Meh: async () => vague,
      Throws: () => Promise.reject(new Error('The model is down')),
      Garbage: async () => ({ score: 11 }),
      Slow: () => new Promise((resolve) => Object.assign(window, { answer: () => resolve(vague) })),
    };
    Remarq.init({ qualityGate: { check: (input) => answers[input.comment](input) } });
  });
  const verdict = overlay.composer.getByRole('group', { name: 'Quality check' });
  await overlay.pick(page.locator('h1'));
  await page.keyboard.type('Fix it\n');
  await verdict.getByText('h1 at 1280?').waitFor();
  await overlay.button('Use rewrite').click();
  await overlay.write('');
  await overlay.pick(page.locator('.lede'));
  await page.keyboard.type('Meh\n');
  await verdict.waitFor();
  await overlay.write('');
  for (const text of ['Throws', 'Garbage', 'Slow']) await overlay.comment(page.locator('.window'), text);
  await stored(5);
  await page.evaluate(() => answer());
  await until('the late verdict is stored', async () => (await stored(5))[4].qualityCheck);

  assert.deepEqual(
    (await stored(5)).map(({ comment, qualityCheck }) => [comment, qualityCheck?.score, qualityCheck?.refinedBy]),
    [
      ['Make the heading 40px', 'clear', 'designer'],
      ['Meh', 'ambiguous', 'auto'],
      ['Throws', undefined, undefined],
      ['Garbage', undefined, undefined],
      ['Slow', 'ambiguous', 'auto'],
    ],
  );
});

test('window.Remarq honours its options and offers every method', async (t) => {
  const body = '<h1 data-qa="title" class="keep drop">Shop</h1>';
  const { page, overlay, stored } = await scene(t, body, { permissions: ['clipboard-read', 'clipboard-write'] });
  await page.evaluate(() => {
    const classFilter = (name) => name !== 'drop';
    Remarq.init({ position: 'bottom-left', theme: 'dark', submitFlow: true, dataAttribute: 'data-qa', classFilter });
  });
  assert.ok((await overlay.button('Annotate').boundingBox()).x < 400);
  await overlay.pick(page.locator('h1'));
  const background = () => overlay.composer.evaluate((card) => getComputedStyle(card).backgroundColor);
  assert.equal(await background(), 'rgb(29, 29, 34)');
  await page.evaluate(() => Remarq.setTheme('light'));
  assert.equal(await background(), 'rgb(255, 255, 255)');
  await page.keyboard.type('Larger\n');
  const [{ status, fingerprint }] = await stored();
  assert.deepEqual([status, fingerprint.dataAnnotate, fingerprint.stableClasses], ['draft', 'title', ['keep']]);

  await page.evaluate(() => Remarq.submitDrafts());
  await overlay.marker('Pending').waitFor();
  assert.deepEqual(
    await page.evaluate(() => [undefined, '/', '/x'].map((route) => Remarq.getAnnotations(route).length)),
    [1, 1, 0],
  );
  assert.match(await page.evaluate(() => Remarq.copy('md').then(() => navigator.clipboard.readText())), /Larger/);
  const [, report] = await Promise.all([
    page.waitForEvent('download'),
    page.evaluate(async () => Remarq.import(new File([await Remarq.export('json')], 'a.json'))),
  ]);
  assert.equal(report.unchanged, 1);
  await page.evaluate(() => Remarq.destroy());
  assert.equal(await page.locator('remarq-overlay').count(), 0);
});

test('a name that the person gives is the author', async (t) => {
  const { page, overlay, stored } = await scene(t);
  await overlay.connection('No agent').click();
  await overlay.textbox('Your name').fill('Reviewer');
  await overlay.comment(page.locator('h1'), 'Smaller');
  assert.equal((await stored())[0].lifecycle[0].actorName, 'Reviewer');
});

test('a faulty option or a strange record breaks neither the page nor the overlay', async (t) => {
  const { project, preview, page, overlay, stored } = await scene(t);
  await seed(project, preview, [
    record('odd', { fingerprint: { within: 5, also: [null, 'x'], pin: 'x', item: {}, page: 1 } }),
  ]);
  await page.evaluate(() => Remarq.init({ classFilter: () => null.fault }));
  await overlay.detached.getByRole('button').click();
  await overlay.card.getByText('Comment odd').waitFor();
  await overlay.comment(page.locator('.lede'), 'Still works');
  await stored(2);
});
