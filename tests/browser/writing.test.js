import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from './support/browser.js';
import { Project } from './support/project.js';

test('drafts stay away from the agent until they are submitted together', async (t) => {
  const project = new Project(t);
  const { page, overlay } = await visit(t, (await project.preview()).url);
  const agent = await project.agent();
  await overlay.comment(page.getByText('Keep the two strongest'), 'Too faint', 'Save draft');
  await overlay.comment(page.getByRole('heading', { name: 'Cut' }), 'This card sits too low', 'Save draft');
  await overlay.marker('Draft', 2).waitFor();
  assert.equal((await agent.call('watch_annotations', { timeoutSeconds: 1 })).timedOut, true);

  await overlay.button('Submit drafts').click();
  await overlay.marker('Pending', 2).waitFor();
  const { annotations } = await agent.call('watch_annotations');
  assert.deepEqual(
    annotations.map(({ comment }) => comment),
    ['Too faint', 'This card sits too low'],
  );
  await overlay.button('Submit drafts').waitFor({ state: 'hidden' });
});

test('a half-written comment survives the reload that an edit causes', async (t) => {
  const project = new Project(t);
  const { page, overlay } = await visit(t, (await project.preview()).url);
  await overlay.connection('No agent').waitFor();
  await overlay.pick(page.getByRole('heading', { name: 'Thin' }));
  await page.keyboard.type('Say "Thin');

  project.replace('index.html', '<h2>Sow</h2>', '<h2>Plant</h2>');
  await page.getByRole('heading', { name: 'Plant' }).waitFor();
  await overlay.textbox('Comment').waitFor();
  await page.keyboard.type(' out"');
  await page.keyboard.press('Enter');

  const { annotations } = await (await project.agent()).call('watch_annotations');
  assert.equal(annotations[0].comment, 'Say "Thin out"');
  assert.ok(await overlay.pointsAt(overlay.marker('Pending'), page.getByRole('heading', { name: 'Thin' })));
});

test('a comment can be edited, dismissed, reopened and deleted from its card', async (t) => {
  const project = new Project(t);
  const { page, overlay } = await visit(t, (await project.preview()).url);
  const agent = await project.agent();
  await overlay.comment(page.getByRole('heading', { level: 1 }), 'Smaller');
  await overlay.marker('Pending').click();

  await overlay.button('Edit').click();
  await overlay.textbox('Comment').fill('Larger');
  await overlay.button('Save').click();
  await overlay.button('Dismiss').click();
  await overlay.textbox('Reason').press('Enter');
  await overlay.marker('Dismissed').waitFor();
  await overlay.button('Reopen').click();
  assert.equal((await agent.call('watch_annotations')).annotations[0].comment, 'Larger');

  await overlay.marker('Pending').waitFor();
  await overlay.button('Delete').click();
  await Promise.all([page.waitForResponse(/\/actions$/), overlay.button('Delete for good').click()]);
  await overlay.card.waitFor({ state: 'detached' });
  assert.equal((await agent.call('list_annotations')).total, 0);
});
