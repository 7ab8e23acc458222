// What must stay flat, or grow no faster than the job: pages, tickets without a sure source, and a list after an edit.
import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { Remarq, record } from './server/contenders.js';
import { residentMib, untilIdle } from './server/measure.js';
import { table } from './server/report.js';
import { launch, repeat } from './server/speed.js';
import { componentFile, quantile, timed } from './support.js';

const scratch = mkdtempSync(join(tmpdir(), 'remarq-bench-'));
const ms = (time) => `${time.toFixed(time < 10 ? 1 : 0)} ms`;

async function median(rounds, work, prepare) {
  const times = [];
  await repeat(rounds, async (round) => {
    await prepare?.(round);
    times.push((await timed(work))[0]);
  });
  return quantile(times, 0.5);
}

async function pages(size) {
  const folder = join(scratch, `pages-${size}`);
  new Remarq(folder, 0).import(size, 'verified');
  const server = await launch(Remarq, folder);
  await untilIdle(server.pids());
  const memory = () => `${residentMib(server.pids()).toFixed(1)} MiB`;
  const sockets = [await server.openPage()];
  const withOne = memory();
  const load = await median(30, async () => (await server.openPage()).close());
  const opening = Promise.all(Array.from({ length: 49 }, () => server.openPage()));
  const [create] = await timed(() => server.create());
  sockets.push(...(await opening));
  const row = [size.toLocaleString('en'), ms(load), withOne, memory(), ms(create)];
  for (const socket of sockets) socket.close();
  await server.stop();
  return row;
}

async function unsureTickets(files, comments) {
  const folder = join(scratch, `unsure-${files}`);
  const project = new Remarq(folder, 0);
  await repeat(files, (seed) => writeFileSync(join(folder, `src/Order${seed}.tsx`), componentFile(seed)));
  const fingerprint = { tagName: 'p', domPath: 'section > p', siblingIndex: 0, stableClasses: ['total'] };
  const annotations = Array.from({ length: comments }, () => ({ ...record(), fingerprint }));
  writeFileSync(join(folder, 'seed.json'), JSON.stringify({ version: 1, annotations }));
  project.run('import', 'seed.json');
  const ticket = await median(5, () => project.run('tasks', annotations[0].id));

  const steps = annotations.values();
  const step = () => project.run('dismiss', steps.next().value.id);
  const alone = await median(5, step);
  const server = await launch(Remarq, folder);
  const whileStarting = await median(5, step);
  await server.stop();
  return [`${files.toLocaleString('en')} and ${comments}`, ms(ticket), ms(alone), ms(whileStarting)];
}

async function listAfterEdit() {
  const folder = join(scratch, 'edited');
  mkdirSync(folder);
  // Alike, so that each must be told from its siblings by its place.
  const row = '<li><span class="name">Tea</span> <b>2</b></li>';
  const lines = ['<ul>', ...Array(Math.ceil(65_000 / (row.length + 1))).fill(row), '</ul>'];
  const write = (title) => writeFileSync(join(folder, 'index.html'), [`<h1>${title}</h1>`, ...lines].join('\n'));
  write('Shop');
  const server = await launch(Remarq, folder);
  await repeat(50, async (number) => {
    const sourceLocation = `index.html:${3 + number * 20}:4`;
    const fingerprint = { tagName: 'span', domPath: 'li > span', siblingIndex: 0, stableClasses: ['name'] };
    const annotation = { ...record(), fingerprint: { ...fingerprint, textContent: 'Tea', sourceLocation } };
    await server.send('PUT', `/annotations/${annotation.id}`, annotation);
  });
  await server.stop();
  const list = () => {
    const { annotations } = JSON.parse(server.run('list', '--json'));
    assert.equal(annotations.filter(({ source }) => source && !source.stale).length, 50);
  };
  return [ms(await median(9, list)), ms(await median(9, list, (round) => write(`Shop ${round}`)))];
}

try {
  const loads = [];
  for (const size of [1000, 10_000, 100_000]) loads.push(await pages(size));
  const header = ['Verified', "A page's snapshot", 'Memory, one page', 'Memory, 50 pages', 'A create while 49 load'];
  console.log(table(header, loads), '\n');
  const tickets = [await unsureTickets(400, 80), await unsureTickets(4000, 800)];
  console.log(table(['Files and comments', '`tasks ID`', 'A step', 'A step while a server starts'], tickets), '\n');
  console.log(table(['`list`, unedited', 'After a one-line edit'], [await listAfterEdit()]));
} finally {
  rmSync(scratch, { recursive: true });
}
