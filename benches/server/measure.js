// Clocks, /proc and statistics.
import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';

const MS_PER_TICK = 10;

/** Samples by row, server and number of stored annotations. */
export class Results {
  rows = {};

  add(row, server, size, value) {
    this.rows[row] ??= {};
    this.rows[row][server] ??= {};
    this.rows[row][server][size] ??= [];
    this.rows[row][server][size].push(value);
  }

  async time(row, server, size, work) {
    const start = performance.now();
    const result = await work();
    this.add(row, server, size, performance.now() - start);
    return result;
  }

  quantile(row, server, size, share = 0.5) {
    const samples = this.rows[row][server]?.[size];
    return samples?.toSorted((a, b) => a - b)[Math.floor(samples.length * share)];
  }
}

/** Waits until `check` gives something true without throwing. */
export async function until(check, patience = 300_000) {
  const deadline = performance.now() + patience;
  for (let cause; ; await sleep(5)) {
    try {
      if (await check()) return;
    } catch (error) {
      cause = error;
    }
    if (performance.now() > deadline) throw new Error(`timed out: ${check}`, { cause });
  }
}

const total = (pids, measure) => pids.reduce((sum, pid) => sum + measure(pid), 0);

export function cpuMs(pids) {
  return total(pids, (pid) => {
    const fields = readFileSync(`/proc/${pid}/stat`, 'utf8').split(') ')[1].split(' ');
    return (Number(fields[11]) + Number(fields[12])) * MS_PER_TICK;
  });
}

export function residentMib(pids) {
  return total(pids, (pid) => /VmRSS:\s+(\d+)/.exec(readFileSync(`/proc/${pid}/status`, 'utf8'))[1] / 1024);
}

/** The share of one core, in percent, that the processes use while `work` runs. */
export async function cpuShare(pids, work) {
  const [start, before] = [performance.now(), cpuMs(pids)];
  await work();
  return (100 * (cpuMs(pids) - before)) / (performance.now() - start);
}

export function untilIdle(pids) {
  return until(async () => (await cpuShare(pids, () => sleep(1000))) < 2);
}
