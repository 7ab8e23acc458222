// Team mode at two sizes of store, through the MCP server, the test gateway and a durable PostgreSQL.

import { withScope } from '../tests/browser/support/scope.js';
import { startCluster } from '../tests/cloud/support/cluster.js';
import { record } from '../tests/cloud/support/records.js';

process.env.REMARQ_BIN ??= 'target/release/remarq';
const { Team } = await import('../tests/cloud/support/team.js');

const SIZES = [10_000, 100_000];
const WARM_UP = 20;
const SAMPLES = 200;
const BATCH = 1000;

const id = (n) => `n${n}`;
/** Ten in a hundred are pending, across 50 routes and 500 files. */
const sample = (n) =>
  record(id(n), {
    timestamp: n + 1,
    status: n % 10 === 0 ? 'pending' : 'verified',
    route: `/page/${n % 50}`,
    file: `src/Part${n % 500}.tsx`,
    comment: `The button in row ${n} needs more padding`,
  });

const list = (filter) => (side) => side.agent.call('list_annotations', filter);
/** A name, the call, and for a list whose total has to be counted, the condition that counts it. */
const OPERATIONS = [
  ['Claim the next', ({ agent }) => agent.call('claim_next')],
  ['Claim by id', ({ agent, size }, n) => agent.call('acknowledge', { id: id(size - 10 * (n + 1)) })],
  ['List 50', list({})],
  ['List 50 pending', list({ status: 'pending' })],
  ['Poll', ({ team }) => team.call('remarq_head')],
  ['Read the last 10 changes', ({ team, size }) => team.call('remarq_changes', { after: size - 10, most: 10 })],
  ['Search for a rare word', ({ agent }) => agent.call('search_annotations', { query: '9999' })],
  ['List 50 of one route', list({ route: '/page/7' }), "route_hash = md5('/page/7')"],
  ['List by part of a file name', list({ file: 'Part7.' }), "strpos(file, 'Part7.') > 0"],
];

async function prepare(scope, cluster, size) {
  const team = await Team.inCluster(scope, cluster);
  for (let from = 0; from < size; from += BATCH)
    await team.insert(Array.from({ length: BATCH }, (_, n) => sample(from + n)));
  await team.sql('vacuum analyze');
  return { size, team, agent: await team.member().agent() };
}

/** The sizes take turns, so that a busy moment falls on both. */
async function measure(sides, operation) {
  const times = sides.map(() => []);
  let requests = 0;
  for (let n = 0; n < WARM_UP + SAMPLES; n++) {
    for (const [index, side] of sides.entries()) {
      const start = performance.now();
      const made = await side.team.gateway.during(() => operation(side, n));
      if (n >= WARM_UP) times[index].push(performance.now() - start);
      requests = Math.max(requests, made.length);
    }
  }
  return { requests, medians: times.map((all) => all.sort((a, b) => a - b)[SAMPLES / 2]) };
}

async function countingPlan({ team }, condition) {
  const count = `select count(*) from remarq.listing where project_id = '${team.id}' and ${condition}`;
  const plan = await team.sql(`explain (analyze, costs off, timing off) ${count}`);
  return plan.map((line) => line['QUERY PLAN']).join('\n');
}

await withScope(async (scope) => {
  const cluster = await startCluster({ durable: true });
  scope.after(() => cluster.stop());
  const sides = await Promise.all(SIZES.map((size) => prepare(scope, cluster, size)));
  const plans = [];
  console.log(
    `| Median | Requests | ${SIZES.map((size) => `${size.toLocaleString('en')} rows`).join(' | ')} | Ratio |`,
  );
  console.log('| --- | --- | --- | --- | --- |');
  for (const [name, operation, condition] of OPERATIONS) {
    const { requests, medians } = await measure(sides, operation);
    const ratio = medians[1] / medians[0];
    console.log(
      `| ${name} | ${requests} | ${medians.map((ms) => `${ms.toFixed(1)} ms`).join(' | ')} | ${ratio.toFixed(2)} |`,
    );
    if (ratio > 2 && condition) plans.push([name, await countingPlan(sides[1], condition)]);
  }
  for (const [name, plan] of plans)
    console.log(`\n${name} grows, because its total is counted:\n\n\`\`\`\n${plan}\n\`\`\``);
});
