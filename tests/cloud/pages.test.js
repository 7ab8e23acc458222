// Pages in team mode, in Chromium: a statically hosted one, and one that remarq serves.

import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { BoardDriver, column, PENDING } from '../browser/support/board.js';
import { visit } from '../browser/support/browser.js';
import { until } from '../browser/support/until.js';
import { ANON_KEY } from './support/postgrest.js';
import { PICTURE, record, records } from './support/records.js';
import { NO_SETTINGS, UNKNOWN_KEY } from './support/team.js';
import { startLocalTeam, startTeam } from './support/teams.js';

const SOURCE = '<h1>Welcome bak</h1>';

/** Builds a site as a pipeline without the project key would, and serves its files. */
async function staging(t, team) {
  const builder = team.member({ env: { REMARQ_PROJECT_KEY: '' } });
  const { tag } = await builder.json('cloud', 'overlay', 'dist', '--url', team.gateway.url, '--anon-key', ANON_KEY);
  const heading = SOURCE.replace('<h1', '<h1 data-remarq-source="index.html:2:0"');
  const head = '<title>Staging</title><link rel="stylesheet" href="/site-4f1c.css">';
  builder.write('dist/index.html', `<!doctype html><html lang="en">${head}${heading}${tag}`);
  builder.write('dist/site-4f1c.css', 'h1{color:red}');
  const policy = `default-src 'self'; connect-src ${team.gateway.url}`;
  const server = createServer(({ url }, response) => {
    const file = join('dist', url === '/' ? 'index.html' : url);
    if (!builder.has(file)) return response.writeHead(404).end();
    const type = { js: 'text/javascript', css: 'text/css', html: 'text/html' }[file.split('.').at(-1)];
    response.writeHead(200, { 'content-type': type, 'content-security-policy': policy }).end(builder.read(file));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  t.after(() => server.close().closeAllConnections());
  return visit(t, `http://127.0.0.1:${server.address().port}/`);
}

async function joinAs({ page, overlay }, name, key) {
  await overlay.textbox('Your name').fill(name);
  await page.getByLabel('Project key').fill(key);
  await overlay.button('Join').click();
}

async function joined(t, team) {
  const tab = await staging(t, team);
  await tab.overlay.connection('Not paired').click();
  await joinAs(tab, 'Ada', team.key);
  await tab.overlay.connection('Connected').waitFor();
  return tab;
}

test('a reviewer annotates a statically hosted page, and an agent elsewhere claims the fix', async (t) => {
  const team = await startTeam(t);
  const files = { 'index.html': `<!doctype html>\n${SOURCE}`, 'src/site.scss': '$ink: red;\nh1 {\n  color: $ink;\n}' };
  const agent = await team.member({ files }).agent();
  const tab = await staging(t, team);
  const { page, overlay } = tab;

  await overlay.comment(page.getByRole('heading', { level: 1 }), 'Typo: back');
  await overlay.connection('Not paired, 1 unsent').click();
  await joinAs(tab, '', team.key);
  await overlay.alert.filter({ hasText: 'Give your name' }).waitFor();
  await joinAs(tab, 'Ada', UNKNOWN_KEY);
  await overlay.alert.filter({ hasText: 'No project has that key' }).waitFor();
  await joinAs(tab, 'Ada', ` ${team.key} `);

  const { id, comment, source, origins } = (await agent.call('claim_next')).annotation;
  assert.deepEqual([comment, source.file, source.line], ['Typo: back', 'index.html', 2]);
  assert.deepEqual(origins.texts, [{ text: 'Welcome bak', file: 'index.html', line: 2 }]);
  assert.deepEqual(origins.styles, [{ selector: 'h1', file: 'src/site.scss', declarations: ['3| color: $ink'] }]);
  await agent.call('claim_fix', { id });
  await overlay.marker('To verify').waitFor();

  await page.reload();
  await overlay.marker('To verify').click();
  await overlay.card.getByText('Welcome bak').waitFor();
  assert.equal(await overlay.card.getByText('In the code').count(), 0, 'no server here has the files');
  await overlay.button('Verify').click();
  await overlay.marker('Verified').waitFor();
  const { lifecycle } = await agent.call('get_annotation', { id });
  assert.deepEqual(
    lifecycle.map(({ actorName, type }) => `${actorName} ${type}`),
    ['Ada created', 'test-agent acknowledged', 'test-agent fix_claimed', 'Ada verified'],
  );
});

test('the static files never hold the project key', async (t) => {
  const team = await startTeam(t);
  const member = team.member();
  const { folder } = await member.json('cloud', 'overlay', 'dist');
  const scripts = readdirSync(join(member.folder, folder), { recursive: true }).filter((name) => name.endsWith('.js'));
  const holding = (text) => scripts.filter((name) => member.read(join(folder, name)).includes(text));
  assert.deepEqual([holding(ANON_KEY), holding(team.key)], [['overlay.js'], []]);
});

test('a comment with an image survives an outage, a reload and a lost answer, and arrives once', async (t) => {
  const team = await startTeam(t);
  await team.insert(records(450, { route: '/other' }));
  const { page, overlay } = await joined(t, team);
  assert.equal(await page.evaluate(() => Remarq.getAnnotations().length), 450);
  team.gateway.meddle = () => ({ status: 503 });
  await page.reload();
  await overlay.connection('Offline').waitFor();
  await overlay.pick(page.getByRole('heading', { level: 1 }));
  const choosing = page.waitForEvent('filechooser');
  await overlay.button(/^Attach/).click();
  await (await choosing).setFiles({ name: 'like.png', mimeType: 'image/png', buffer: PICTURE });
  await overlay.composer.getByRole('img', { name: 'Reference image' }).waitFor();
  await overlay.textbox('Comment').focus();
  await overlay.write('Like this');
  await overlay.connection('Offline, 2 unsent').waitFor();

  let lost = 0;
  team.gateway.meddle = async ({ path }, run) => {
    const answer = await run();
    return path.endsWith('remarq_act') && lost++ === 0 ? { status: 504 } : answer;
  };
  await page.reload();
  const stored = () => team.sql("select * from annotations where project_id = $1 and route = '/'", [team.id]);
  await until('the image is stored', async () => (await stored())[0]?.extras);
  assert.deepEqual(
    (await stored()).map(({ rev, lifecycle }) => [rev, lifecycle.length]),
    [[2, 1]],
  );
  assert.equal(lost, 3);

  await page.reload();
  await overlay.marker('Pending').click();
  const picture = overlay.card.getByRole('img', { name: 'Reference image' });
  await until('the image is drawn', async () => (await picture.getAttribute('width')) === '1');
});

test('a revoked key is asked for again, and the page forgets it', async (t) => {
  const team = await startTeam(t);
  const { page, overlay } = await joined(t, team);
  await team.sql('update projects set secret_key_hash = md5(secret_key_hash) where id = $1', [team.id]);
  await overlay.connection('Not paired').waitFor();
  assert.ok(!(await page.evaluate(() => JSON.stringify(localStorage))).includes(team.key));
});

test("a local page works on the team's store, and is given no key", async (t) => {
  const team = await startTeam(t);
  const member = team.member({ files: { 'index.html': `<!doctype html><title>Local</title>${SOURCE}` } });
  const { page, overlay } = await visit(t, (await member.preview()).url);
  const received = [];
  page.on('response', (response) => received.push(response.text().catch(() => '')));
  page.on('websocket', (socket) => socket.on('framereceived', ({ payload }) => received.push(payload)));
  await page.reload();
  await overlay.comment(page.getByRole('heading', { level: 1 }), 'Typo: back');

  const agent = await team.member().agent();
  const { annotation } = await agent.call('claim_next');
  await agent.call('claim_fix', { id: annotation.id });
  await overlay.marker('To verify').waitFor();
  const everything = (await Promise.all(received)).join();
  assert.ok(everything.includes('Typo: back') && !everything.includes(team.key) && !everything.includes(ANON_KEY));
});

test("on web-remarq's schema a page says what is missing, and reads no rows", async (t) => {
  const team = await startLocalTeam(t, { schema: 'web-remarq' });
  const member = team.member({ files: { 'index.html': `<!doctype html><title>Local</title>${SOURCE}` } });
  const { page, overlay } = await visit(t, (await member.preview()).url);
  await overlay.connection('Store failed').click();
  await page.getByText('remarq cloud sql').waitFor();
  assert.deepEqual(new Set(team.gateway.requests.map(({ path }) => path)), new Set(['/rest/v1/rpc/remarq_head']));
});

test("a team's comments get no pictures until someone switches them on", async (t) => {
  const team = await startTeam(t);
  const member = team.member({ files: { 'index.html': `<!doctype html>${SOURCE}<p>Kits</p>` } });
  const { page, overlay } = await visit(t, (await member.preview()).url);
  const agent = await member.agent();
  const evidenceOf = async (selector) => {
    await overlay.comment(page.locator(selector), 'Bluer');
    await page.mouse.move(1, 1);
    const { id } = (await agent.call('claim_next')).annotation;
    await agent.call('claim_fix', { id });
    return until('it is compared', async () => {
      const { comparison, images = [] } = await agent.call('get_annotation', { id });
      return comparison && { id, comparison, images };
    });
  };
  const { comparison, images } = await evidenceOf('h1');
  assert.deepEqual(
    [comparison, images],
    [['No difference found in contents, styles, position. Not compared: picture.'], []],
  );

  await page.getByRole('button', { name: /^Connection:/ }).click();
  await page.getByRole('combobox', { name: 'Pictures' }).selectOption('on');
  await overlay.button('Close').click();
  const { id } = await evidenceOf('body > p');
  await until('both pictures agree', async () =>
    (await agent.call('get_annotation', { id })).comparison[0].startsWith('Nothing changed'),
  );
});

test("Apply edits this machine's file, and the team gets the fix with its counts", async (t) => {
  const team = await startTeam(t);
  const member = team.member({ files: { 'index.html': `<!doctype html>${SOURCE}` } });
  const { page, overlay } = await visit(t, (await member.preview({ apply: true })).url);
  await overlay.tryOn(page.locator('body > h1'), { Text: 'Welcome back' });
  await overlay.button('Apply').click();
  await overlay.evidence.getByText('As asked').waitFor();
  assert.equal(member.read('index.html'), '<!doctype html><h1>Welcome back</h1>');
  const [{ status, lifecycle }] = (await team.member().json('export')).annotations;
  assert.deepEqual([status, lifecycle.at(-1).changed], ['fixed_unverified', { files: 1, added: 1, removed: 1 }]);
});

test("the board shows the team's store, and the local one beside it", async (t) => {
  const team = await startTeam(t);
  await team.insert([record('shared', { comment: 'From the team' })]);
  const member = team.member({ env: NO_SETTINGS });
  await member.import([record('mine', { comment: 'From here' })]);
  Object.assign(member.env, team.env);
  const board = await BoardDriver.on((await visit(t, (await member.board()).url)).page);
  await board.post('Pending', 'From the team').waitFor();

  await board.call('set_deck', {
    title: 'Both',
    columns: [column('Team', PENDING, 'supabase'), column('Mine', PENDING)],
  });
  await board.post('Mine', 'From here').waitFor();
  await team.insert([record('later', { comment: 'Live' })]);
  await board.settled('Team', ({ posts }) => posts.length === 2);
});
