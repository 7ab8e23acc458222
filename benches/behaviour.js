// Races, a second editor and idling: what does not depend on the size of the store.
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { freePort } from './server/clients.js';
import { Agentation, Domscribe, installPeers, Remarq } from './server/contenders.js';
import { cpuShare, until, untilIdle } from './server/measure.js';
import { table } from './server/report.js';
import { launch, repeat } from './server/speed.js';

const TRIALS = 30;
const IDLE_SECONDS = 60;
const BEHAVIOURS = [
  '`tools/list`, bytes (tools)',
  '16 racing claims, trials with one winner',
  'A foreign `Origin` is refused',
  'A second editor works after the first exits',
];

const succeeds = (work) =>
  work.then(
    () => true,
    () => false,
  );

async function behaviour(Server, folder) {
  const server = new Server(folder, await freePort());
  const listed = await server.start();
  await server.ready();
  const first = server.mcp;
  const others = [server.spawn(), server.spawn(), server.spawn()];
  const started = await Promise.all(others.map((other) => succeeds(other.listTools())));
  const editors = [first, ...others.filter((_, index) => started[index])];

  let fair = 0;
  await repeat(TRIALS, async () => {
    const id = await server.create();
    const wins = await Promise.all(
      Array.from({ length: 16 }, (_, at) => server.race(editors[at % editors.length], id)),
    );
    if (wins.filter(Boolean).length === 1) fair++;
  });
  const refusesOrigin = !(await succeeds(server.create({ origin: 'https://example.com' })));

  await first.stop();
  const worksOn = () => server.create().then(() => server.list(editors[1]));
  const survives = editors.length > 1 && (await succeeds(until(worksOn, 5000)));
  await Promise.all([...others.map((other) => other.stop()), server.stop()]);
  return [
    `${JSON.stringify(listed).length.toLocaleString('en')} (${listed.tools.length})`,
    `${fair} of ${TRIALS}, from ${editors.length} ${editors.length > 1 ? 'processes' : 'process'}`,
    ...[refusesOrigin, survives].map((holds) => (holds ? 'yes' : 'no')),
  ];
}

/** With an agent waiting and a page's socket open. */
async function idleCpu(folder) {
  new Remarq(folder, 0).import(10_000, 'verified');
  const server = await launch(Remarq, folder);
  const page = new WebSocket(`ws://127.0.0.1:${server.port}/live`);
  await once(page, 'open');
  page.send(JSON.stringify({ token: server.token }));
  await once(page, 'message');
  const wait = succeeds(server.mcp.call('watch_annotations', { timeoutSeconds: 120 }));
  await untilIdle(server.pids());
  const share = await cpuShare(server.pids(), () => sleep(IDLE_SECONDS * 1000));
  page.close();
  await server.stop();
  await wait;
  return share;
}

installPeers();
const scratch = mkdtempSync(join(tmpdir(), 'remarq-bench-'));
const kinds = [Remarq, Agentation, Domscribe];
const columns = [];
for (const kind of kinds) columns.push(await behaviour(kind, join(scratch, kind.name)));
const rows = BEHAVIOURS.map((title, at) => [title, ...columns.map((column) => column[at])]);
console.log(table(['', ...kinds.map((kind) => kind.title)], rows));
const idle = await idleCpu(join(scratch, 'idle'));
console.log(`\nIdle CPU with 10,000 stored, an agent waiting and a page open: ${idle.toFixed(3)}% of a core`);
rmSync(scratch, { recursive: true });
