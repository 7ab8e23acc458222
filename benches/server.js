// remarq's server beside its peers. It reads /proc, so it needs Linux. `--alone` leaves the peers out.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import { Agentation, Domscribe, installPeers, Remarq } from './server/contenders.js';
import { Results, untilIdle } from './server/measure.js';
import { plot, timings } from './server/report.js';
import * as speed from './server/speed.js';

const LARGEST_FOR_PEERS = 10_000;
const { values: options } = parseArgs({
  options: {
    alone: { type: 'boolean' },
    plot: { type: 'string' },
    sizes: { type: 'string', default: '100,1000,10000,100000' },
  },
});
const sizes = options.sizes.split(',').map(Number);
const kinds = options.alone ? [Remarq] : [Remarq, Agentation, Domscribe];
const titles = kinds.map((kind) => kind.title);

installPeers();
const scratch = mkdtempSync(join(tmpdir(), 'remarq-bench-'));
const results = new Results();
const servers = [];
try {
  for (const kind of kinds) servers.push(await speed.launch(kind, join(scratch, kind.name)));
  for (const server of servers) await speed.warmUp(server);
  const [own, agentation] = servers;
  const bareCommit = speed.bareCommitIn(scratch);
  await speed.repeat(2000, bareCommit);
  for (const size of sizes) await speed.ownWakes(results, size, join(scratch, `ended-${size}`));
  if (agentation) await speed.wakes(results, 'wake', sizes[0], agentation, agentation.mcp, 5);

  for (const [index, size] of sizes.entries()) {
    console.error(`${size} stored`);
    const [measured, missing] = [size > LARGEST_FOR_PEERS ? [own] : servers, size - (sizes[index - 1] ?? 0)];
    for (const server of measured) await speed.repeat(missing, () => server.create());
    for (const server of measured) await untilIdle(server.pids());
    await speed.starts(results, size, measured);
    await speed.operations(results, size, measured, bareCommit);
    await speed.ownExtras(results, size, own);
  }
  console.log(timings(results, sizes));
  if (options.plot) writeFileSync(options.plot, plot(results, sizes, ['start', 'create', 'claim', 'list'], titles));
} finally {
  await Promise.all(servers.map((server) => server.stop()));
  rmSync(scratch, { recursive: true });
}
