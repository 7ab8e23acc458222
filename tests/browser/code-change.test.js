import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { BoardDriver } from './support/board.js';
import { html, scene } from './support/scene.js';
import { until } from './support/until.js';

const STYLE = 'h1 {\n  color: #111;\n  margin: 0;\n}\n';

/** A comment whose fix has made these edits. */
async function fixed(t, edit, { isRepository = true } = {}) {
  const staged = await scene(t, {
    'index.html': html('<link rel="stylesheet" href="a.css"><h1>Shop</h1>'),
    'a.css': STYLE,
  });
  const { project, page, overlay } = staged;
  if (isRepository) execFileSync('git', ['init', '-q'], { cwd: project.folder, env: project.env });
  await overlay.comment(page.locator('body > h1'), 'Red');
  const agent = await project.agent();
  const { id } = (await agent.call('claim_next')).annotation;
  edit(project);
  await agent.call('claim_fix', { id });
  await overlay.marker('To verify').click();
  return { ...staged, agent, code: overlay.card.getByRole('group', { name: 'The code' }) };
}

const makeRed = (project) => project.replace('a.css', '#111', 'red /* <img src=x> */');

test('the card shows the diff as text, and Reject and undo takes it out', async (t) => {
  const { project, page, overlay, agent, code } = await fixed(t, makeRed);
  assert.equal(await code.locator('ins mark').textContent(), 'red /* <img src=x> */');
  assert.equal(
    await code.getByRole('link', { name: 'a.css' }).getAttribute('href'),
    `vscode://file${project.folder}/a.css:2:1`,
  );

  await overlay.button('Reject and undo').click();
  assert.equal(await overlay.card.getByRole('list', { name: 'Files to undo' }).textContent(), 'a.css');
  await page.keyboard.type('Too loud');
  await overlay.button('Reject and undo').click();
  const { annotation } = await agent.call('claim_next');
  assert.deepEqual([project.read('a.css'), annotation.rejection, annotation.change.undone], [STYLE, 'Too loud', true]);
  await code.getByText('git apply').waitFor();
});

test('an undo that cannot be done says why, and the rejection can go alone', async (t) => {
  const { project, page, overlay, stored } = await fixed(t, makeRed);
  await overlay.button('Reject and undo').click();
  project.replace('a.css', 'red', 'crimson');
  await page.keyboard.type('Too loud');
  await overlay.button('Reject and undo').click();
  await overlay.alert.getByText('later edits overlap this fix in a.css').waitFor();
  await overlay.button('Reject without undo').click();
  await until('it is rejected', async () => (await stored())[0].lifecycle.at(-1).reason === 'Too loud');
  assert.match(project.read('a.css'), /crimson/);
});

test('a fix that changed nothing says so, on the card and on the board', async (t) => {
  const { preview, overlay, openTab, code } = await fixed(t, () => {});
  await code.getByText('The agent changed no file.').waitFor();
  assert.equal(await overlay.button('Reject and undo').count(), 0);
  const board = await BoardDriver.on((await openTab(`${preview.url}__remarq/board/`)).page);
  await board.post('To verify', 'Red').click();
  await board.detail.getByText('The agent changed no file.').waitFor();
});

test('outside git the card says why there is no diff', async (t) => {
  const { code } = await fixed(t, makeRed, { isRepository: false });
  await code.getByText('No diff: the project is not in a git repository.').waitFor();
});
