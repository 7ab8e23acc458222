import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scene } from './support/scene.js';

test('a waiting agent gets a comment with its image, however slow the upload', async (t) => {
  const { project, page, overlay, stored } = await scene(t, '<h1>Shop</h1>');
  const { promise: mayUpload, resolve: allowUpload } = withResolvers();
  await page.route('**/images/**', async (route) => {
    await mayUpload;
    await route.continue();
  });
  const agent = await project.agent();
  const claiming = agent.call('claim_next');

  await overlay.pick(page.locator('h1'));
  await overlay.button('Remove picture').waitFor();
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), overlay.button(/^Attach/).click()]);
  await chooser.setFiles({ name: 'a.png', mimeType: 'image/png', buffer: await page.screenshot() });
  await overlay.button('Remove image').waitFor();
  await overlay.write('Like this');
  assert.equal((await stored())[0].status, 'draft');
  assert.equal(await overlay.button(/^Submit drafts/).isVisible(), false);
  allowUpload();
  const { images } = (await claiming).annotation;
  assert.deepEqual(
    images.map(({ kind }) => kind),
    ['before', 'reference'],
  );
});

test('the reply box says who will read it, and can send a fix back with the words', async (t) => {
  const { project, page, overlay } = await scene(t, '<h1>Shop</h1>');
  await overlay.comment(page.locator('h1'), 'Blue');
  const agent = await project.agent();
  const { id } = (await agent.call('claim_next')).annotation;
  await overlay.marker('In progress').click();
  await overlay.button('Edit').click();
  await overlay.textbox('Comment').fill('Green');
  await overlay.button('Save').click();
  await overlay.history.getByText('edited the comment').waitFor();
  assert.match((await agent.attempt('claim_fix', { id })).message, /Green/);

  await overlay.button('Reply').click();
  await overlay.card.getByText('The agent gets this before').waitFor();
  await page.keyboard.type('Darker');
  await agent.call('claim_fix', { id });
  await overlay.card.getByText('No agent reads this unless you reject').waitFor();
  await overlay.button('Reject with this').click();
  assert.equal((await agent.call('claim_next')).annotation.rejection, 'Darker');
});

test('what agents could not do or left behind is shown, and goes back in one step', async (t) => {
  const { project, page, overlay } = await scene(t, '<h1>Shop</h1><h2>Kits</h2><h3>Sale</h3>');
  for (const tag of ['h1', 'h2', 'h3']) await overlay.comment(page.locator(`body > ${tag}`), 'Larger');
  const [agent, leaver] = [await project.agent(), await project.agent()];
  const { id } = (await agent.call('claim_next')).annotation;
  for (let count = 0; count < 2; count++) await leaver.call('claim_next');
  await agent.call('release', { id, reason: 'It is in a package' });
  await leaver.leave();

  await overlay.marker('Agent could not').click();
  await overlay.history.getByText('It is in a package').waitFor();
  await overlay.button('Try again').waitFor();
  await overlay.button('Close').click();
  await overlay.button(/^All annotations/).click();
  await overlay.button('Return 2 stalled').click();
  await overlay.button('Retry 1 failed').click();
  for (const number of [1, 2, 3]) await overlay.marker('Pending', number).waitFor();
  assert.equal((await agent.call('claim_next')).annotation.id, id);
});

function withResolvers() {
  let resolve;
  const promise = new Promise((settle) => {
    resolve = settle;
  });
  return { promise, resolve };
}
