// A claim with its snapshot, and a report with its diff, in a repository of 20,000 files.
import { execFileSync } from 'node:child_process';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { componentFile, quantile, timed } from './support.js';

process.env.REMARQ_BIN ??= 'target/release/remarq';
const { BINARY, Project } = await import('../tests/browser/support/project.js');
const { record } = await import('../tests/browser/support/records.js');

const FILES = 20_000;
const ROUNDS = 30;
const fileOf = (number) => `src/part${number % 400}/File${number}.txt`;

const cleanups = [];
const project = new Project({ after: (cleanup) => cleanups.push(cleanup) }, {});
const run = (program, ...args) => execFileSync(program, args, { cwd: project.folder, env: project.env });
try {
  for (let number = 0; number < FILES; number++) project.write(fileOf(number), componentFile(number).slice(0, 3000));
  run('git', 'init', '-q');
  run('git', 'add', '-A');
  run('git', '-c', 'user.email=bench@example.com', '-c', 'gc.auto=0', 'commit', '-qm', 'files');
  const annotations = Array.from({ length: ROUNDS + 3 }, (_, number) => record(`a${number}`));
  project.write('.remarq/annotations.json', JSON.stringify({ version: 1, annotations }));
  run(BINARY, 'list');

  const times = { first: [], claim: [], report: [] };
  for (const { id } of annotations.slice(0, 3)) {
    rmSync(join(project.folder, '.remarq/changes'), { recursive: true, force: true });
    times.first.push((await timed(() => run(BINARY, 'acknowledge', id)))[0]);
    run(BINARY, 'claim-fix', id);
  }
  const agent = await project.agent();
  for (const [round, { id }] of annotations.slice(3).entries()) {
    // The person's edit, so that no claim can reuse the last snapshot as it is.
    project.write(fileOf(round), `the person, round ${round}\n`);
    times.claim.push((await timed(() => agent.call('acknowledge', { id })))[0]);
    project.write(fileOf(1000 + round), `the agent, round ${round}\n`);
    const [time, { changed }] = await timed(() => agent.call('claim_fix', { id }));
    if (changed.files !== 1) throw new Error(`the fix changed ${changed.files} files, not one`);
    times.report.push(time);
  }

  const row = (name, values) =>
    `| ${name} | ${[0.5, 0.95].map((share) => `${quantile(values, share).toFixed(0)} ms`).join(' | ')} |`;
  console.log('| 20,000 files of 3 kB | Median | p95 |\n| --- | --- | --- |');
  console.log(row('A claim with its snapshot', times.claim));
  console.log(row('A report with its diff', times.report));
  console.log(row('The first claim, from the command line, with no snapshot yet', times.first));
} finally {
  for (const cleanup of cleanups) await cleanup();
}
