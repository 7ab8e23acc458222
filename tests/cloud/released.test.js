// A team's database and a member's project as release 08754e3 left them.

import assert from 'node:assert/strict';
import { readdirSync, readFileSync, statSync } from 'node:fs';
import { test } from 'node:test';
import { Postgrest } from './support/postgrest.js';
import { creation, ids, PICTURE, record, records } from './support/records.js';
import { Team } from './support/team.js';
import { createDatabase } from './support/teams.js';

const KEY = 'pk_fixture0fixture0fixture0fixture0';
const fixture = (name) => new URL(`../fixtures/08754e3/team/${name}`, import.meta.url);
const EXPORT = JSON.parse(readFileSync(fixture('export.json')));
const [FIXED, DISMISSED, PENDING] = ids(EXPORT.annotations);

async function releasedTeam(t) {
  const database = await createDatabase();
  await database.client('psql', ['--no-psqlrc', '--set', 'ON_ERROR_STOP=on'], readFileSync(fixture('database.sql')));
  const api = new Postgrest(database.api);
  await api.reloadSchema();
  return new Team(t, { owner: database.owner, api }).start('present');
}

function releasedFiles() {
  const names = readdirSync(fixture('project'), { recursive: true });
  const files = names.filter((name) => statSync(fixture(`project/${name}`)).isFile());
  return Object.fromEntries(
    files.map((name) => [name.replaceAll('dot-', '.'), readFileSync(fixture(`project/${name}`))]),
  );
}

for (const isUpgraded of [false, true]) {
  test(`it opens whole ${isUpgraded ? 'after' : 'before'} today's script has run`, async (t) => {
    const team = await releasedTeam(t);
    const log = () => team.sql('select * from remarq.changes order by cursor');
    const logged = await log();
    if (isUpgraded) await team.migrate();
    assert.deepEqual(await log(), logged);

    const member = team.member({ files: releasedFiles(), env: { REMARQ_PROJECT_KEY: KEY } });
    assert.deepEqual(await member.json('export'), EXPORT);
    const http = await member.endpoint();
    const { view } = await http.ok('GET', `/annotations/${FIXED}`);
    assert.deepEqual(
      view.thread.map(({ message }) => message),
      ['How much room?', 'Eight pixels'],
    );
    assert.deepEqual(view.comparison.changes[0], { property: 'padding', before: '2px', after: '8px' });
    assert.deepEqual(await http.ok('GET', `/annotations/${FIXED}/images/${view.images[0].id}`), PICTURE);
    const column = {
      id: 'open',
      title: 'Open',
      connectionId: 'supabase',
      source: { kind: 'status', status: 'pending' },
    };
    const deck = { id: 'review', title: 'Review', columns: [column] };
    assert.deepEqual((await http.ok('GET', '/decks')).decks, [{ deck, revision: 2 }]);

    // Nothing that the page captured is left, so only the kept copy of the file can lead to the heading.
    member.replace('index.html', '<main>', '<nav>\n  </nav>\n  <main>');
    member.replace('index.html', 'Welcome bak', 'Hello');
    const agent = await member.agent();
    const { id, source } = (await agent.call('claim_next')).annotation;
    assert.deepEqual([id, source], [PENDING, { file: 'index.html', line: 8, column: 4 }]);
    assert.deepEqual(ids((await agent.call('search_annotations', { query: 'eight' })).annotations), [FIXED]);
    assert.deepEqual(ids((await agent.call('list_annotations', { status: 'dismissed' })).annotations), [DISMISSED]);

    const request = { action: 'verify', operationId: 'op', rev: view.annotation.rev };
    const verdict = await team.request('POST', 'rpc/remarq_act', { key: KEY, body: { annotation: FIXED, request } });
    assert.equal(verdict.body.view.annotation.status, 'verified');
    assert.equal((await log()).length, logged.length + 2);
  });
}

test('under its script, a teammate learns the branch and lists by the file that a search found', async (t) => {
  const team = await releasedTeam(t);
  const files = { 'src/Box.vue': '<template><button class="btn">Save</button></template>' };
  const on = (branch) => ({
    files: { ...files, '.git/HEAD': `ref: refs/heads/${branch}\n` },
    env: { REMARQ_PROJECT_KEY: KEY },
  });
  const [author, teammate] = [team.member(on('main')), team.member(on('redesign'))];
  const searched = creation({ timestamp: Date.now() + 1 });
  searched.annotation.fingerprint.sourceLocation = null;
  await (await author.endpoint()).act('searched', searched);

  const { annotations, total } = await teammate.json('list', '--file', 'Box.vue');
  assert.deepEqual([ids(annotations), total], [['searched'], 1]);
  assert.deepEqual(annotations[0].branch, { picked: 'main', now: 'redesign' });
  assert.deepEqual(ids((await teammate.json('list', '--file', 'index.html')).annotations), [FIXED, DISMISSED, PENDING]);
});

test("under its script, a page's column holds every spelling of that page, past the row cap", async (t) => {
  const team = await releasedTeam(t);
  const cases = JSON.parse(readFileSync(new URL('../fixtures/same-page.json', import.meta.url)));
  const member = team.member({ env: { REMARQ_PROJECT_KEY: KEY } });
  const http = await member.endpoint();
  const posts = (route, after) => http.ok('POST', '/posts', { source: { kind: 'route', route }, after });
  const idsOf = ({ views }) => ids(views.map((view) => view.annotation));
  assert.deepEqual(idsOf(await posts('/index.html#steps')), [PENDING, DISMISSED, FIXED]);

  for (const [index, { route, page, same, other }] of cases.entries()) {
    const made = record(`case${index}`, { route, timestamp: Date.now() + index });
    await member.import([{ ...made, fingerprint: { ...made.fingerprint, page } }]);
    for (const address of [...same, ...other]) {
      assert.equal(idsOf(await posts(address)).includes(made.id), same.includes(address), `${route} at ${address}`);
    }
    await team.sql(`delete from public.annotations where id = '${made.id}'`);
  }

  const many = records(1030, { route: '/many/#steps' });
  await member.import(many);
  const first = await posts('/many');
  const second = await posts('/many', first.next);
  assert.deepEqual([first.total, ...idsOf(first), ...idsOf(second)], [1030, ...ids(many).reverse().slice(0, 40)]);
  assert.equal((await member.json('list', '--route', '/many')).total, 0, 'the exact filter');
});
