import assert from 'node:assert/strict';
import { test } from 'node:test';
import { createServer } from 'vite';
import { visit } from './support/browser.js';
import { Project } from './support/project.js';
import { until } from './support/until.js';

test('a comment wakes the agent with its source line, and a person verifies the fix', async (t) => {
  const project = new Project(t);
  const { page, overlay } = await visit(t, (await project.preview()).url);
  const agent = await project.agent();
  const watching = agent.call('watch_annotations');
  await overlay.connection('Agent waiting').waitFor();

  await overlay.comment(page.getByRole('heading', { level: 1 }), 'The last word is missing an l');
  const [{ id, comment, source }] = (await watching).annotations;
  assert.equal(comment, 'The last word is missing an l');
  assert.deepEqual([source.file, source.line], ['index.html', project.lineOf('index.html', '<h1>')]);
  const ticket = `.remarq/tasks/${id}.md`;
  await until('the ticket is written', () => project.has(ticket));

  await agent.call('acknowledge', { id });
  await overlay.marker('In progress').waitFor();
  project.replace('index.html', 'windowsil</h1>', 'windowsill</h1>');
  await agent.call('claim_fix', { id });
  const fixed = page.getByRole('heading', { name: /windowsill$/ });
  await fixed.waitFor();
  assert.ok(await overlay.pointsAt(overlay.marker('To verify'), fixed));

  await overlay.marker('To verify').click();
  await overlay.button('Verify').click();
  await overlay.marker('Verified').waitFor();
  assert.deepEqual(await overlay.history.locator('span').allTextContents(), [
    'Tester commented',
    'test-agent started work',
    'test-agent reported a fix',
    'Tester verified the fix',
  ]);
  assert.equal((await agent.call('get_annotation', { id })).status, 'verified');
  await until('the ticket is gone', () => !project.has(ticket));
});

test('a rejected fix goes back to the agent with the reason', async (t) => {
  const project = new Project(t);
  const { page, overlay } = await visit(t, (await project.preview()).url);
  const agent = await project.agent();
  const link = page.getByRole('link', { name: 'Choose a kit' });
  await overlay.comment(link, 'This needs more padding');
  const [{ id }] = (await agent.call('watch_annotations')).annotations;

  await page.evaluate(() => Object.assign(window, { neverReloaded: true }));
  project.replace('style.css', 'padding: 2px 5px', 'padding: 4px 8px');
  await agent.call('claim_fix', { id });
  await until('the new padding shows', () => link.evaluate((a) => getComputedStyle(a).padding === '4px 8px'));
  assert.ok(await page.evaluate(() => window.neverReloaded), 'a stylesheet is swapped without a reload');

  const watching = agent.call('watch_annotations');
  await overlay.marker('To verify').click();
  await overlay.button('Reject').click();
  await overlay.textbox('Reason').fill('Still <b>too</b> tight');
  await overlay.button('Reject').click();

  const [returned] = (await watching).annotations;
  assert.deepEqual([returned.id, returned.rejection], [id, 'Still <b>too</b> tight']);
  await overlay.marker('Pending').waitFor();
  await overlay.history.filter({ hasText: 'Still <b>too</b> tight' }).waitFor();
});

test('the loop runs in front of a Vite dev server, and hot reload keeps working', async (t) => {
  const project = new Project(t, {
    'index.html': '<!doctype html><title>App</title><main></main><script type="module" src="/main.js"></script>',
    'main.js': `
      const heading = document.createElement('h1');
      heading.textContent = 'Welcome bak';
      document.querySelector('main').replaceChildren(heading);
      import.meta.hot.accept();`,
  });
  const vite = await createServer({ root: project.folder, logLevel: 'error', server: { host: '127.0.0.1', port: 0 } });
  project.defer(() => vite.close());
  await vite.listen();
  const preview = await project.preview({ target: vite.resolvedUrls.local[0] });
  const { page, overlay } = await visit(t, preview.url);
  const sockets = [];
  page.on('websocket', (socket) => sockets.push(new URL(socket.url()).port));
  await Promise.all([page.waitForEvent('console', (line) => line.text() === '[vite] connected.'), page.reload()]);
  const agent = await project.agent();

  await overlay.comment(page.getByRole('heading'), 'Typo: back');
  const [{ id }] = (await agent.call('watch_annotations')).annotations;
  await page.evaluate(() => Object.assign(window, { neverReloaded: true }));
  project.replace('main.js', 'Welcome bak', 'Welcome back');
  await agent.call('claim_fix', { id });

  const fixed = page.getByRole('heading', { name: 'Welcome back' });
  await fixed.waitFor();
  assert.ok(await page.evaluate(() => window.neverReloaded), 'the module was replaced without a reload');
  // Vite falls back to its own port when the proxy drops its socket, which would hide the fault.
  assert.deepEqual(new Set(sockets), new Set([String(preview.port)]));
  await until('the marker finds the new heading', () => overlay.pointsAt(overlay.marker('To verify'), fixed));
  await overlay.marker('To verify').click();
  await overlay.button('Verify').click();
  await overlay.marker('Verified').waitFor();
  assert.equal((await agent.call('get_annotation', { id })).status, 'verified');
});
