import assert from 'node:assert/strict';
import { test } from 'node:test';
import { visit } from './support/browser.js';
import { Project } from './support/project.js';
import { scene } from './support/scene.js';
import { until } from './support/until.js';

const types = ({ lifecycle }) => lifecycle.map((event) => event.type);

test('work from a closed tab is sent once, by several tabs, after a kill and with a new token', async (t) => {
  const { project, preview, page, overlay, openTab, stored } = await scene(t);
  const others = [await openTab(preview.url), await openTab(preview.url)];
  await overlay.loadInFull();
  await preview.kill();
  await overlay.comment(page.locator('h1'), 'First');
  await overlay.comment(page.locator('.lede'), 'Second', 'Save draft');
  await overlay.button('Submit drafts').click();
  for (const other of others) await other.overlay.connection('Offline, 3 unsent').waitFor();
  await page.close();

  const config = JSON.parse(project.read('.remarq/config.json'));
  project.replace('.remarq/config.json', config.token, 'a-new-token-for-this-project');
  const sent = [];
  page
    .context()
    .on('request', (request) => request.url().endsWith('/actions') && sent.push(request.postDataJSON().action));
  await project.preview({ port: preview.port });
  for (const other of others) await other.overlay.connection('No agent').waitFor();
  await until('the draft is submitted', async () => (await stored(2))[1].status === 'pending');
  assert.deepEqual((await stored(2)).map(types), [['created'], ['created', 'submitted']]);
  assert.deepEqual(sent, ['create', 'create', 'submit']);
});

test('an action whose answer was lost is repeated without effect', async (t) => {
  const { page, overlay, stored } = await scene(t);
  await overlay.comment(page.locator('h1'), 'Smaller');
  await overlay.marker('Pending').click();
  await page.route('**/actions', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await overlay.button('Dismiss').click();
  await page.keyboard.press('Enter');
  await overlay.connection('Not saving, 1 unsent').waitFor();
  await overlay.connection('No agent').waitFor();
  assert.deepEqual(types((await stored())[0]), ['created', 'dismissed']);
  assert.equal(await overlay.alert.count(), 0);
});

test("an edit made offline and the agent's claim meanwhile are both kept", async (t) => {
  const { project, preview, page, overlay, stored } = await scene(t);
  await overlay.comment(page.locator('h1'), 'Smaller');
  await overlay.marker('Pending').click();
  const [{ id }] = await stored();
  await preview.kill();
  await overlay.button('Edit').click();
  await overlay.textbox('Comment').fill('Much smaller');
  await overlay.button('Save').click();
  await overlay.connection('Offline, 1 unsent').waitFor();

  const agent = await project.agent();
  await agent.call('acknowledge', { id });
  await project.preview({ port: preview.port });
  await overlay.marker('In progress').waitFor();
  const { comment, status } = await agent.call('get_annotation', { id });
  assert.deepEqual([comment, status], ['Much smaller', 'in_progress']);
});

test('a verdict on an older fix is shown, not forced', async (t) => {
  const { project, preview, page, overlay, stored } = await scene(t);
  const agent = await project.agent();
  await overlay.comment(page.locator('h1'), 'Smaller');
  const [{ id }] = await stored();
  await agent.call('claim_fix', { id });
  const colleague = await visit(t, (await project.preview()).url);
  await overlay.marker('To verify').click();
  await preview.kill();
  await overlay.button('Verify').click();
  await overlay.connection('Offline, 1 unsent').waitFor();

  await colleague.overlay.marker('To verify').click();
  await colleague.overlay.button('Reject').click();
  await colleague.page.keyboard.press('Enter');
  await agent.call('claim_next');
  await agent.call('claim_fix', { id });
  await project.preview({ port: preview.port });
  await overlay.alert.getByText('A newer fix was reported').waitFor();
  assert.equal((await stored())[0].status, 'fixed_unverified');
});

test('a half-written reason survives a reload', async (t) => {
  const { page, overlay } = await scene(t);
  await overlay.comment(page.locator('h1'), 'Smaller');
  await overlay.marker('Pending').click();
  await overlay.button('Dismiss').click();
  await page.keyboard.type('It is fi');
  await page.reload();
  assert.equal(await overlay.textbox('Reason').inputValue(), 'It is fi');
});

test('blocked storage is said plainly, and the comment still arrives', async (t) => {
  const beforeLoad = () => {
    const get = () => {
      throw new DOMException('Access is denied.', 'SecurityError');
    };
    for (const area of ['localStorage', 'sessionStorage', 'indexedDB']) Object.defineProperty(window, area, { get });
  };
  const { project, preview, page, overlay, stored } = await scene(t, undefined, { beforeLoad });
  await overlay.pick(page.locator('h1'));
  await preview.kill();
  await page.keyboard.type('Kept in memory');
  await overlay.alert.getByText('a reload would lose this text').waitFor();
  await page.keyboard.press('Enter');
  await overlay.alert.getByText('Keep this tab open').waitFor();
  await project.preview({ port: preview.port });
  assert.equal((await stored())[0].comment, 'Kept in memory');
  await overlay.alert.waitFor({ state: 'hidden' });
});

test('a page that was never idle or used says that it needs the server, and works once that is back', async (t) => {
  const beforeLoad = () => {
    window.requestIdleCallback = () => {};
  };
  const { project, preview, page, overlay, stored } = await scene(t, undefined, { beforeLoad });
  await preview.kill();
  await overlay.connection('Offline').waitFor();
  await overlay.button('Annotate').click();
  await overlay.alert.getByText('Start its server').waitFor();
  await project.preview({ port: preview.port });
  await overlay.alert.waitFor({ state: 'hidden' });
  await overlay.comment(page.locator('h1'), 'Smaller');
  await stored();
});

test('the toolbar names an origin that is not allowed, and a server that is not remarq', async (t) => {
  const project = new Project(t);
  project.allowOrigins('http://localhost:*');
  const endpoint = await project.serve();
  const site = await project.host(`<script type="module" src="${endpoint.url}overlay.js"></script>`);
  const { page, overlay } = await visit(t, site);
  await overlay.connection('Origin not allowed').click();
  await page.getByText(site.slice(0, -1)).waitFor();

  await endpoint.kill();
  await overlay.connection('Offline').waitFor();
  await project.host('{"ok": true, "protocol": 1}', { 'access-control-allow-origin': '*' }, endpoint.port);
  await overlay.connection('Incompatible server').waitFor();
});
