// Stamping, beside @domscribe/transform, and indexing. Memory is read from /proc, so it needs Linux.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { appendFileSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { componentFile, quantile, timed } from './support.js';

const TARGET = fileURLToPath(new URL('../target', import.meta.url));
const BINARY = resolve(process.env.REMARQ_BIN ?? join(TARGET, 'release/remarq'));
const PEER = '@domscribe/transform';
const PEER_VERSION = '0.5.2';
const [WARM_UP, ROUNDS] = [1000, 2000];
/** A dev server stamps a page's files in a burst. */
const FILES_IN_A_TURN = 20;
const FILE_COUNTS = [1250, 2500, 5000, 10_000];
const INDEX_ROUNDS = 5;

async function inScratchProject(work) {
  const folder = mkdtempSync(join(tmpdir(), 'remarq-bench-'));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** What the peer's Vite plugin calls for each file, without the manifest that it also writes. */
async function peerStamper(folder) {
  const prefix = join(TARGET, 'peers/transform');
  const registry = join(prefix, 'node_modules', PEER, 'core/injector.registry.js');
  if (!existsSync(registry)) {
    const args = ['install', '--prefix', prefix, '--ignore-scripts', '--silent', `${PEER}@${PEER_VERSION}`];
    execFileSync('npm', args, { stdio: ['ignore', 'ignore', 'inherit'] });
  }
  const injector = await (await import(registry)).InjectorRegistry.getInstance(folder).getInjector('tsx');
  return (sourceFile, code) => injector.inject(code, { sourceFile });
}

/** What remarq's plugins call for each file, with the round trip to the child. */
async function ownStamper(folder) {
  const plugins = execFileSync(BINARY, ['--project', folder, 'plugin', 'install'], { cwd: folder, encoding: 'utf8' });
  return (await import(join(plugins.trim(), 'stamp.js'))).stamp;
}

async function compareStamping(folder) {
  const runners = [
    { name: `${PEER} ${PEER_VERSION}`, stamp: await peerStamper(folder), times: [] },
    { name: 'remarq', stamp: await ownStamper(folder), times: [] },
  ];
  for (let first = -WARM_UP; first < ROUNDS; first += FILES_IN_A_TURN) {
    const files = Array.from({ length: FILES_IN_A_TURN }, (_, index) => componentFile(first + WARM_UP + index));
    for (const { stamp, times } of runners) {
      for (const code of files) {
        const [time, stamped] = await timed(() => stamp(join(folder, 'Orders.tsx'), code));
        assert.ok(stamped.code.includes('data-ds=') && stamped.map.mappings);
        if (first >= 0) times.push(time);
      }
    }
  }
  console.log('| Stamp a 200-line TSX file, with its source map | Median, ms | p95, ms | Times faster |');
  console.log('| --- | --- | --- | --- |');
  for (const { name, times } of runners) {
    const [median, p95] = [quantile(times, 0.5), quantile(times, 0.95)];
    const ratio = quantile(runners[0].times, 0.5) / median;
    console.log(`| ${name} | ${median.toFixed(2)} | ${p95.toFixed(2)} | ${ratio.toFixed(1)} |`);
  }
}

/** A new server's first `status` builds the manifest. */
async function index(folder, fileCount) {
  const env = { HOME: folder, REMARQ_PORT: '0' };
  const transport = new StdioClientTransport({
    command: BINARY,
    args: ['--project', join(folder, 'app'), 'serve-mcp'],
    env,
  });
  const client = new Client({ name: 'bench', version: '1' });
  await client.connect(transport);
  const status = async () => JSON.parse((await client.callTool({ name: 'status' })).content[0].text).manifestStats;
  const [first, stats] = await timed(status);
  assert.equal(stats.fileCount, fileCount);
  appendFileSync(join(folder, 'app/part0/Orders0.tsx'), '\n');
  const [again] = await timed(status);
  const peakKib = Number(/VmHWM:\s*(\d+)/.exec(readFileSync(`/proc/${transport.pid}/status`, 'utf8'))[1]);
  await client.close();
  return { first, again, peak: peakKib / 1024, elements: stats.entryCount };
}

async function measureIndexing(folder) {
  console.log('| Index 200-line TSX files | Elements | First time, ms | After one edit, ms | Peak memory, MiB |');
  console.log('| --- | --- | --- | --- | --- |');
  let written = 0;
  for (const fileCount of FILE_COUNTS) {
    for (; written < fileCount; written++) {
      const part = join(folder, `app/part${Math.floor(written / 25)}`);
      mkdirSync(part, { recursive: true });
      writeFileSync(join(part, `Orders${written}.tsx`), componentFile(written));
    }
    const runs = [];
    while (runs.length < INDEX_ROUNDS) runs.push(await index(folder, fileCount));
    const median = (key) =>
      quantile(
        runs.map((run) => run[key]),
        0.5,
      );
    const cells = [fileCount, ...['elements', 'first', 'again', 'peak'].map(median)];
    console.log(`| ${cells.map((cell) => Math.round(cell).toLocaleString('en')).join(' | ')} |`);
  }
}

await inScratchProject(compareStamping);
console.log();
await inScratchProject(measureIndexing);
