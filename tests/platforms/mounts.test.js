// One folder, reached directly and through a FUSE mount. As between a container and its host, the two sides share
// neither locks nor memory.
import assert from 'node:assert/strict';
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { BINARY, Project } from '../browser/support/project.js';
import { record, request, seed } from '../browser/support/records.js';
import { until } from '../browser/support/until.js';

function share(t) {
  const [host, guest] = [new Project(t), new Project(t, {})];
  guest.folder = join(guest.folder, 'mount');
  mkdirSync(guest.folder);
  execFileSync('bindfs', ['--no-allow-other', host.folder, guest.folder], { stdio: 'ignore' });
  guest.defer(() => execFileSync('fusermount3', ['-uz', guest.folder]));
  return { host, guest };
}

const run = (side, ...args) =>
  spawnSync(BINARY, ['--project', side.folder, ...args], { env: side.env, encoding: 'utf8' });
const exported = (side) => JSON.parse(run(side, 'export').stdout).annotations.map(({ id }) => id);
const check = (side, name) => JSON.parse(run(side, 'doctor', '--json').stdout).checks.find(({ id }) => id === name);

/** Both sides write at once. Gives the ids that each was told are stored. */
function race(...sides) {
  const write = async ([side, server], number) => {
    const stored = [];
    for (let index = 0; index < 100; index++) {
      const id = `side${number}-${index}`;
      await request(side, server, 'PUT', `/annotations/${id}`, record(id)).then(
        () => stored.push(id),
        (error) => assert.match(error.message, /shared folder/),
      );
    }
    return stored;
  };
  return Promise.all(sides.map(write));
}

test('the side with the disk writes, and the mounted side reads it all and says what works', async (t) => {
  const { host, guest } = share(t);
  const [own, mounted] = [await host.preview(), await guest.preview()];
  const [kept, refused] = await race([host, own], [guest, mounted]);
  assert.deepEqual([kept.length, refused], [100, []]);
  assert.deepEqual(exported(guest), kept);
  assert.match(check(host, 'store').detail, /intact, with 100/);

  const { status, detail, hint } = check(guest, 'shared-folder');
  assert.equal(status, 'fail');
  assert.match(detail, /shared folder \(fuse/);
  assert.match(hint, /take-store/);
});

test('the mounted side takes the store from a running server, and gives it back', async (t) => {
  const { host, guest } = share(t);
  const own = await host.preview();
  await seed(host, own, [record('before')]);
  assert.equal(run(guest, 'take-store').status, 0);
  const mounted = await guest.preview();
  const [refused, kept] = await race([host, own], [guest, mounted]);
  assert.deepEqual([kept.length, refused], [100, []]);
  assert.deepEqual([check(guest, 'shared-folder').status, check(host, 'shared-folder').status], ['ok', 'fail']);
  assert.deepEqual(exported(host), ['before', ...kept]);

  await mounted.kill();
  assert.equal(run(host, 'take-store').status, 0);
  await seed(host, own, [record('after')]);
  assert.match(check(host, 'store').detail, /intact, with 102/);
});

test('a process on the mounted side does not take an agent on the other for ended', async (t) => {
  const { host, guest } = share(t);
  const own = await host.preview();
  await seed(host, own, [record('held')]);
  await (await host.agent('first')).call('acknowledge', { id: 'held' });
  const mounted = await guest.preview();
  await until('it says why it cannot write', () => mounted.stderr().includes('shared folder'));

  const second = await host.agent('second');
  assert.deepEqual((await second.call('watch_annotations', { timeoutSeconds: 1 })).annotations, []);
  assert.equal((await second.call('status')).stalled, 0);
});

test('a store on the own disk of the mounted side is written as any other', async (t) => {
  const { guest } = share(t);
  guest.env.REMARQ_DATA_FILE = join(guest.env.HOME, 'store/annotations.json');
  await seed(guest, await guest.preview(), [record('inside')]);
  assert.deepEqual(exported(guest), ['inside']);
  assert.equal(check(guest, 'shared-folder'), undefined);
});
