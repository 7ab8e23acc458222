import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { BINARY } from '../browser/support/project.js';
import { until } from '../browser/support/until.js';
import { Member } from './support/member.js';
import { jwt } from './support/postgrest.js';
import { creation, ids, PICTURE, record, records } from './support/records.js';
import { NO_SETTINGS, UNKNOWN_KEY } from './support/team.js';
import { startLocalTeam, startTeam } from './support/teams.js';

test('doctor tells the faults apart, and shows neither a key nor the address', async (t) => {
  const team = await startTeam(t);
  const [gone, website] = [await team.neighbour(), await team.neighbour()];
  gone.gateway.stop();
  website.gateway.meddle = () => ({ status: 200, body: '<!doctype html>' });
  const [old, empty] = [await startLocalTeam(t, { schema: 'web-remarq' }), await startLocalTeam(t, { schema: 'none' })];
  const cases = [
    [team.env, 'ok ok ok ok ok'],
    [gone.env, 'ok fail skipped skipped skipped', /unreachable/],
    [website.env, 'ok fail skipped skipped skipped', /not as Supabase/],
    [{ REMARQ_SUPABASE_ANON_KEY: 'sb_publishable_wrong' }, 'ok ok fail skipped skipped'],
    [{ REMARQ_PROJECT_KEY: UNKNOWN_KEY }, 'ok ok ok fail skipped'],
    [{ ...old.env, REMARQ_PROJECT_KEY: UNKNOWN_KEY }, 'ok ok ok fail skipped'],
    [old.env, 'ok ok ok ok blocked', /remarq cloud sql/],
    [empty.env, 'ok ok ok skipped fail', /remarq cloud sql/],
    [{ REMARQ_SUPABASE_ANON_KEY: 'sb_secret_abcdef' }, 'fail', /bypasses row security/],
    [{ REMARQ_SUPABASE_ANON_KEY: jwt('service_role') }, 'fail', /bypasses row security/],
  ];
  const TEAM_CHECKS = ['team-settings', 'supabase', 'anon-key', 'project-key', 'migration'];
  for (const [env, expected, words = /./] of cases) {
    const member = team.member({ env });
    const { stdout } = await member.run('doctor', '--json');
    const checks = JSON.parse(stdout).checks.filter(({ id }) => TEAM_CHECKS.includes(id));
    assert.equal(checks.map(({ status }) => status).join(' '), expected, stdout);
    assert.match(JSON.stringify(checks), words);
    for (const name of Object.keys(team.env)) assert.ok(!stdout.includes(member.env[name]), `${name} in ${stdout}`);
  }
});

test('init --cloud saves working settings for every process, and --remove leaves the team', async (t) => {
  const team = await startTeam(t);
  await team.insert([record('shared')]);
  const member = team.member({ env: { REMARQ_PROJECT_KEY: UNKNOWN_KEY } });
  const refused = await member.run('init', '--cloud', '--yes');
  assert.deepEqual([refused.code, member.has('.remarq/config.json')], [1, false]);
  assert.match(refused.stderr, /nothing was saved: no project/);

  Object.assign(member.env, team.env);
  await member.json('init', '--cloud', '--yes');
  assert.equal(statSync(join(member.folder, '.remarq/config.json')).mode & 0o777, 0o600);
  assert.ok(!member.read('.mcp.json').includes(team.key));
  Object.assign(member.env, NO_SETTINGS);
  assert.deepEqual(ids((await (await member.agent()).call('list_annotations')).annotations), ['shared']);
  const { checks } = JSON.parse((await member.run('doctor', '--json')).stdout);
  assert.deepEqual(
    checks.filter(({ status }) => status === 'fail'),
    [],
  );

  await member.json('init', '--cloud', '--remove');
  assert.ok(!member.read('.remarq/config.json').includes(team.key) && member.has('.mcp.json'));
  assert.equal((await member.json('list')).total, 0);
});

test('init --cloud puts no key where git would track it', async (t) => {
  const team = await startTeam(t);
  const member = team.member();
  const git = (...args) => execFileSync('git', args, { cwd: member.folder, env: member.env, stdio: 'pipe' });
  const isRefused = async () => {
    const { code, stderr } = await member.run('init', '--cloud', '--yes');
    assert.equal(member.read('.remarq/config.json').includes(team.key), code === 0);
    return /git would track/.test(stderr);
  };
  git('init');
  member.write('.remarq/.gitignore', 'tasks/\n');
  assert.ok(await isRefused(), 'not ignored');
  rmSync(join(member.folder, '.remarq/.gitignore'));
  git('add', '--force', '.remarq/config.json');
  assert.ok(await isRefused(), 'ignored, but tracked');
  git('rm', '--cached', '.remarq/config.json');
  assert.ok(!(await isRefused()));
});

test('push and pull copy everything, go on after a cut, and delete nothing', async (t) => {
  const team = await startTeam(t);
  await team.insert([record('theirs', { timestamp: 9999 })]);
  const first = new Member(t, {});
  await first.import(records(250));
  const http = await first.endpoint();
  await http.act('rich', creation());
  await http.act('rich', { action: 'reply', message: 'Like this' });
  await http.ok('PUT', '/annotations/rich/images/i', PICTURE);
  await http.ok('PUT', '/decks/d', { deck: { id: 'd', title: 'Mine', columns: [] } });
  const local = await first.json('export');

  Object.assign(first.env, team.env);
  let writes = 0;
  team.gateway.meddle = ({ path }, run) => (path.endsWith('remarq_swap') && ++writes > 1 ? { status: 400 } : run());
  assert.equal((await first.run('cloud', 'push')).code, 1);
  team.gateway.meddle = null;
  assert.deepEqual(await first.json('cloud', 'push'), {
    added: 151,
    updated: 0,
    unchanged: 100,
    skipped: [],
    decks: 1,
  });
  assert.equal((await first.run('cloud', 'push')).stdout, '0 added, 0 updated, 251 unchanged, 0 skipped\n');

  const second = team.member();
  assert.deepEqual(await second.json('cloud', 'pull'), { added: 252, updated: 0, unchanged: 0, skipped: [], decks: 1 });
  Object.assign(second.env, NO_SETTINGS);
  const pulled = await second.json('export');
  assert.equal(pulled.annotations.pop().id, 'theirs');
  assert.deepEqual(pulled, local);
});

test('team mode leaves the local files alone, and the board can still read them', async (t) => {
  const team = await startTeam(t);
  await team.insert([record('shared')]);
  const member = team.member({ env: NO_SETTINGS });
  await member.import([record('mine')]);
  const files = () =>
    ['annotations.json', 'annotations.db', 'tasks/mine.md'].map((name) => member.read(`.remarq/${name}`));
  const before = files();

  Object.assign(member.env, team.env);
  const http = await member.endpoint();
  await member.json('acknowledge', 'shared');
  assert.equal((await member.json('tasks')).annotations[0].path, null);
  assert.match((await member.run('tasks', 'shared')).stdout, /^id: "?shared/m);
  assert.deepEqual([files(), member.has('.remarq/tasks/shared.md')], [before, false]);

  const { connections } = await http.ok('GET', '/connections');
  assert.deepEqual(
    connections.map(({ id, state }) => `${id} ${state}`),
    ['supabase connected', 'local connected'],
  );
  assert.ok(!JSON.stringify(connections).includes(team.key));
  assert.deepEqual(ids((await http.ok('GET', '/store')).store.annotations), ['shared']);
  assert.deepEqual(ids((await http.ok('GET', '/store?connection=local')).store.annotations), ['mine']);
});

test("a claim from another machine does not count as stalled, and watch --exec works the team's queue", async (t) => {
  const team = await startTeam(t);
  await team.insert(records(2));
  await (await team.member().agent()).call('claim_next');
  const other = team.member();
  assert.equal((await other.run('watch', '--once', '--exec', 'echo Done')).code, 0);
  const { annotations } = await other.json('list');
  assert.deepEqual(
    annotations.map(({ status, stalled }) => [status, stalled]),
    [
      ['in_progress', undefined],
      ['fixed_unverified', undefined],
    ],
  );
});

test("a teammate's dismissal ends a worker's command, and the command's own step does not", async (t) => {
  const team = await startTeam(t);
  await team.insert(records(2));
  const [worker, teammate] = [team.member(), team.member()];
  const has = (name) => existsSync(join(worker.folder, name));

  const report = `'${BINARY}' claim-fix $REMARQ_ANNOTATION_ID --actor agent && sleep 1.5 && touch ran-on`;
  await worker.run('watch', '--once', '--exec', report);
  assert.ok(has('ran-on'));

  const running = worker.run('watch', '--once', '--timeout', '30', '--exec', 'touch started; sleep 60');
  await until('the command runs', () => has('started'));
  const [claimed] = ids((await teammate.json('list', '--status', 'in_progress')).annotations);
  await teammate.json('dismiss', claimed);
  const { code, stderr } = await running;
  assert.equal(code, 0, stderr);
  assert.match(stderr, /its claim is over/);
});
