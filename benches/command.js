// `remarq list` as a whole process. A shell starts and times it, since Node takes milliseconds to start a child.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { BINARY, Remarq } from './server/contenders.js';
import { Results } from './server/measure.js';
import { table } from './server/report.js';

const SIZES = [100, 1000, 10_000, 100_000];
const [WARM_UP, ROUNDS] = [5, 100];
const LOOP = `set -e; TIMEFORMAT=%3R; for _ in $(seq ${WARM_UP + ROUNDS}); do time "$0" list &>/dev/null; done 2>&1`;

const results = new Results();
for (const size of SIZES) {
  const project = new Remarq(mkdtempSync(join(tmpdir(), 'remarq-bench-')), 0);
  project.import(size, 'verified');
  execFileSync('sync');
  const seconds = execFileSync('bash', ['-c', LOOP, BINARY], project.options).toString().trim().split('\n');
  for (const time of seconds.slice(WARM_UP)) results.add('list', 'remarq', size, Math.round(time * 1000));
  rmSync(project.folder, { recursive: true });
}
const cell = (size) =>
  `${results.quantile('list', 'remarq', size)} (${results.quantile('list', 'remarq', size, 0.95)})`;
const header = ['Median (p95)', ...SIZES.map((size) => size.toLocaleString('en'))];
console.log(table(header, [['`remarq list` as a whole process, ms', ...SIZES.map(cell)]]));
