// Times and memory, as the store grows.
import { execFileSync } from 'node:child_process';
import { readFileSync, rmSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from './clients.js';
import { PEERS, Remarq, record } from './contenders.js';
import { cpuShare, residentMib, until, untilIdle } from './measure.js';

const WARM_UP_REQUESTS = 10_000;
/** The servers take turns, so that a slow minute of the machine hits them all. */
const [TURNS, ROUNDS_IN_A_TURN] = [10, 10];
const STARTS = 10;
/** A minute, so that it takes in the rewrites of a JSON file that rests. */
const STREAM_CREATES = 1200;
const FIRST_CREATES = 100;

export const titleOf = (server) => server.constructor.title;

export async function repeat(times, work) {
  for (let round = 0; round < times; round++) await work(round);
}

export async function launch(Server, folder) {
  const server = new Server(folder, await freePort());
  await server.start();
  await server.ready();
  return server;
}

export async function warmUp(server) {
  await repeat(WARM_UP_REQUESTS / 2, async (round) => {
    const id = await server.create();
    if (round % 5 === 0) await Promise.all([server.claim(id), server.list()]);
    await server.remove(id);
  });
}

/** One row of the same size, with the same durability as remarq's. */
export function bareCommitIn(folder) {
  const database = createRequire(`${PEERS}/`)('better-sqlite3')(join(folder, 'bare.db'));
  database.exec('PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL; CREATE TABLE bare (record TEXT)');
  const [insert, row] = [database.prepare('INSERT INTO bare VALUES (?)'), JSON.stringify(record())];
  return () => insert.run(row);
}

export async function operations(results, size, servers, bareCommit) {
  await repeat(TURNS, async () => {
    for (const server of servers) {
      const time = (row, work) => results.time(row, titleOf(server), size, work);
      const ids = [];
      await repeat(ROUNDS_IN_A_TURN, () => time('list', () => server.list()));
      await repeat(ROUNDS_IN_A_TURN, async () => ids.push(await time('create', () => server.create())));
      for (const id of ids) await time('claim', () => server.claim(id));
      for (const id of ids) await server.remove(id);
      if (server instanceof Remarq) await repeat(ROUNDS_IN_A_TURN, () => time('trip', () => server.health()));
      // What one server does in the background must not count against the next.
      await untilIdle(server.pids());
    }
    await repeat(ROUNDS_IN_A_TURN, () => results.time('commit', 'SQLite', size, bareCommit));
  });
}

/** On copies of the stores, since a start needs its port and its folder to itself. */
export async function starts(results, size, servers) {
  const copies = [];
  for (const server of servers) {
    const folder = `${server.folder}-copy`;
    execFileSync('cp', ['-a', server.folder, folder]);
    rmSync(join(folder, '.domscribe/relay.lock'), { force: true });
    copies.push(new server.constructor(folder, await freePort()));
  }
  execFileSync('sync');
  await repeat(STARTS + 1, async (round) => {
    for (const copy of copies) {
      await (round ? results.time('start', titleOf(copy), size, () => copy.start()) : copy.start());
      await copy.ready();
      if (round === STARTS) {
        await untilIdle(copy.pids());
        results.add('memory', titleOf(copy), size, residentMib(copy.pids()));
        const page = await copy.openPage?.();
        if (page) results.add('pageMemory', titleOf(copy), size, residentMib(copy.pids()));
        page?.close();
      }
      await copy.stop();
    }
  });
  for (const copy of copies) rmSync(copy.folder, { recursive: true });
}

/** The store must have nothing pending, or the wait would end at once. */
export function wakes(results, row, size, server, mcp, rounds) {
  return repeat(rounds, async () => {
    const woken = server.watch(mcp);
    await sleep(20);
    const [id] = await results.time(row, titleOf(server), size, () => {
      const created = server.create();
      return woken.then(() => [created]);
    });
    await server.remove(await id);
  });
}

export async function ownWakes(results, size, folder) {
  new Remarq(folder, 0).import(size, 'verified');
  const server = await launch(Remarq, folder);
  await untilIdle(server.pids());
  await wakes(results, 'wake', size, server, server.mcp, 60);
  const other = server.spawn();
  await other.listTools();
  await untilIdle([other.child.pid]);
  await wakes(results, 'wakeOther', size, server, other, 60);
  await Promise.all([other.stop(), server.stop()]);
}

export async function ownExtras(results, size, server) {
  const time = (row, work) => results.time(row, 'remarq', size, work);
  const search = () => server.mcp.call('search_annotations', { query: 'padding' });
  await search();
  await repeat(100, () => time('search', search));

  const ids = [];
  const create = () => time('streamCreate', () => server.create()).then((id) => ids.push(id));
  const stream = (count) => cpuShare(server.pids(), () => repeat(count, () => sleep(50).then(create)));
  const atFirst = await stream(FIRST_CREATES);
  const later = await stream(STREAM_CREATES - FIRST_CREATES);
  results.add('firstStreamCpu', 'remarq', size, atFirst);
  results.add('streamCpu', 'remarq', size, later + ((atFirst - later) * FIRST_CREATES) / STREAM_CREATES);
  const holdsLast = (name) => readFileSync(join(server.folder, '.remarq', name)).includes(ids.at(-1));
  await time('streamLag', () => until(() => holdsLast(`tasks/${ids.at(-1)}.md`) && holdsLast('annotations.json')));
  for (const id of ids) await server.remove(id);
}
