import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from './support/browser.js';
import { reservePort } from './support/port.js';
import { Project } from './support/project.js';

test('the toolbar follows an agent as it connects, waits and leaves', async (t) => {
  const project = new Project(t);
  const { overlay } = await visit(t, (await project.preview()).url);
  await overlay.connection('No agent').waitFor();
  const agent = await project.agent();
  await overlay.connection('Agent connected').waitFor();
  const watching = agent.call('watch_annotations').catch((error) => error);
  await overlay.connection('Agent waiting').waitFor();
  await agent.leave();
  await watching;
  await overlay.connection('No agent').waitFor();
});

test('a first comment made while the server is down is sent once when it is back', async (t) => {
  const project = new Project(t);
  const preview = await project.preview();
  const { page, overlay } = await visit(t, preview.url);
  await overlay.loadInFull();
  await preview.kill();
  await overlay.connection('Offline').waitFor();

  await overlay.comment(page.getByRole('heading', { level: 1 }), 'Written offline');
  await overlay.connection('Offline, 1 unsent').waitFor();
  await overlay.marker('Unsent').waitFor();

  await project.preview({ port: preview.port });
  await overlay.marker('Pending').waitFor();
  const { annotations } = await (await project.agent()).call('list_annotations');
  assert.deepEqual(
    annotations.map(({ comment }) => comment),
    ['Written offline'],
  );
});

test('an action that no longer applies is shown with its words, not forced', async (t) => {
  const project = new Project(t);
  const preview = await project.preview();
  const { page, overlay } = await visit(t, preview.url);
  const agent = await project.agent();
  await overlay.comment(page.getByRole('heading', { level: 1 }), 'Smaller');
  const [{ id }] = (await agent.call('watch_annotations')).annotations;
  await agent.call('claim_fix', { id });
  await overlay.marker('To verify').click();

  await preview.kill();
  await overlay.button('Reject').click();
  await overlay.textbox('Reason').fill('Not small enough');
  await overlay.button('Reject').click();
  await overlay.connection('Offline, 1 unsent').waitFor();
  await agent.call('dismiss', { id });
  await project.preview({ port: preview.port });

  await overlay.alert.filter({ hasText: 'Not small enough' }).waitFor();
  assert.equal((await agent.call('get_annotation', { id })).status, 'dismissed');
  await overlay.button('Discard').click();
  await overlay.alert.waitFor({ state: 'hidden' });
});

test('a page sends nothing to another project that took over its port', async (t) => {
  const [project, other] = [new Project(t), new Project(t)];
  const preview = await project.preview();
  const { page, overlay } = await visit(t, preview.url);
  await overlay.loadInFull();
  await preview.kill();
  await other.preview({ port: preview.port });

  await overlay.comment(page.getByRole('heading', { level: 1 }), 'For the first project');
  await overlay.connection('Different project, 1 unsent').waitFor();
  assert.equal((await (await other.agent()).call('list_annotations')).total, 0);
});

test('a script tag tells another project from a lost pairing, and can be paired with it', async (t) => {
  const [project, other] = [new Project(t, {}), new Project(t, {})];
  project.env.REMARQ_PORT = other.env.REMARQ_PORT = String(await reservePort());
  const tokenOf = (owner) => JSON.parse(owner.read('.remarq/config.json')).token;
  const endpoint = await project.serve();
  const site = await project.host(`<h1>Shop</h1><script type="module" src="${endpoint.url}overlay.js"></script>`);
  const { page, overlay } = await visit(t, site);
  await overlay.connection('Not paired').waitFor();
  assert.ok(await page.evaluate((token) => window.Remarq.pair(token), tokenOf(project)));

  await endpoint.kill();
  await other.serve();
  await overlay.connection('Different project').waitFor();
  await page.reload();
  await overlay.connection('Different project').click();
  await overlay.textbox('Token').fill(tokenOf(other));
  await overlay.button('Pair').click();
  await overlay.connection('No agent').waitFor();
});

test('a script tag on another origin is paired once, by pasting the token', async (t) => {
  const project = new Project(t, {});
  const endpoint = await project.serve();
  const site = await project.host(`<h1>Shop</h1><script type="module" src="${endpoint.url}overlay.js"></script>`);
  const { page, overlay } = await visit(t, site);

  await overlay.connection('Not paired').click();
  await overlay.textbox('Token').fill('not-the-token-at-all');
  await overlay.button('Pair').click();
  await overlay.alert.filter({ hasText: 'did not accept' }).waitFor();
  await overlay.textbox('Token').fill(JSON.parse(project.read('.remarq/config.json')).token);
  await overlay.button('Pair').click();
  await overlay.connection('No agent').waitFor();

  await page.reload();
  await overlay.comment(page.getByRole('heading'), 'From another origin');
  const { annotations } = await (await project.agent()).call('watch_annotations');
  assert.equal(annotations[0].comment, 'From another origin');
});
