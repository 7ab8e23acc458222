// What origins add to a create and to a claim, in a project of 5,000 files.
import assert from 'node:assert/strict';
import { launch } from '../tests/browser/support/launch.js';
import { OverlayDriver } from '../tests/browser/support/overlay-driver.js';
import { record, request } from '../tests/browser/support/records.js';
import { withScope } from '../tests/browser/support/scope.js';
import { until } from '../tests/browser/support/until.js';
import { componentFile, quantile, timed } from './support.js';

process.env.REMARQ_BIN ??= 'target/release/remarq';
const { Project } = await import('../tests/browser/support/project.js');

const [COMPONENTS, SHEETS, CATALOGUES] = [4000, 500, 500];
const [WARM_UP, ROUNDS] = [20, 100];
/** Longer than a listing of the project's files is trusted. */
const PAUSE_MS = 3000;
const PAUSED_ROUNDS = 9;

const rulesOf = (seed) =>
  Array.from({ length: 20 }, (_, rule) => `.part${seed}-${rule} {\n  padding: ${rule}px;\n  color: var(--ink);\n}\n`);
/** Numbers may be placeholders, so only a word tells one catalogue from another. */
const wordOf = (seed) => `kit${String(seed).replace(/\d/g, (digit) => 'abcdefghij'[digit])}`;
const messagesOf = (seed) =>
  Object.fromEntries(
    Array.from({ length: 50 }, (_, key) => [`m${key}`, `Order ${wordOf(seed)} has ${key} parcels left`]),
  );

/** The element's words are in no file near it, and its sheet is a bundle, so the whole project is searched for both. */
function largeProject() {
  const script = 'document.querySelector("p").textContent = ["Order kith", "has 3", "parcels left"].join(" ")';
  const files = {
    'index.html': `<!doctype html><html lang="en"><title>Orders</title><body><main><h1>Orders</h1>
      <p class="part7-3"></p></main><script>${script}</script><script src="bundle.min.js"></script></body></html>`,
    'src/theme.css': ':root {\n  --ink: #123;\n}\n',
  };
  const fill = (count, name, text) => {
    for (let seed = 0; seed < count; seed++) files[`src/part${seed % 200}/${name(seed)}`] = text(seed);
  };
  fill(COMPONENTS, (seed) => `Orders${seed}.tsx`, componentFile);
  fill(
    SHEETS,
    (seed) => `orders${seed}.css`,
    (seed) => rulesOf(seed).join(''),
  );
  fill(
    CATALOGUES,
    (seed) => `orders${seed}.json`,
    (seed) => JSON.stringify(messagesOf(seed), null, 2),
  );
  const bundle = JSON.stringify(files['src/theme.css'] + rulesOf(7).join(''));
  files['bundle.min.js'] = `document.head.appendChild(document.createElement("style")).textContent = ${bundle}`;
  return files;
}

async function pickedFingerprint(project, server) {
  const browser = await launch();
  try {
    const page = await browser.newPage();
    await page.goto(server.url);
    await new OverlayDriver(page).comment(page.locator('main p'), 'Too cramped');
    const stored = async () => (await request(project, server, 'GET', '/store')).store.annotations[0];
    return (await until('the comment is stored', stored)).fingerprint;
  } finally {
    await browser.close();
  }
}

await withScope(async (scope) => {
  const project = new Project(scope, largeProject());
  const server = await project.preview();
  const fingerprint = await pickedFingerprint(project, server);
  const agent = await project.agent();
  let count = 0;
  const create = () => {
    const id = `ann-${count++}`;
    return request(project, server, 'PUT', `/annotations/${id}`, record(id, { fingerprint }));
  };
  const claim = async () => (await agent.call('claim_next')).annotation;
  const pause = () => new Promise((resolve) => setTimeout(resolve, PAUSE_MS));

  const [first, { origins }] = await timed(claim);
  // A binary from before origins can be measured too, for comparison.
  if (origins) assert.deepEqual([origins.texts[0].key, origins.styles[0].file], ['m3', 'src/part7/orders7.css']);

  const [creates, claims, later] = [[], [], []];
  for (let round = -WARM_UP; round < ROUNDS; round++) {
    const [[created], [claimed]] = [await timed(create), await timed(claim)];
    if (round < 0) continue;
    creates.push(created);
    claims.push(claimed);
  }
  while (later.length < PAUSED_ROUNDS) {
    await create();
    await pause();
    later.push((await timed(claim))[0]);
  }

  console.log(`| In a project of 5,000 files, ${origins ? 'with' : 'without'} origins | Median, ms | p95, ms |`);
  console.log('| --- | --- | --- |');
  const rows = [
    ['Create over HTTP', creates],
    ['Claim over MCP, right after the create', claims],
    [`Claim over MCP, ${PAUSE_MS / 1000} s after it`, later],
  ];
  for (const [name, times] of rows) {
    console.log(`| ${name} | ${quantile(times, 0.5).toFixed(1)} | ${quantile(times, 0.95).toFixed(1)} |`);
  }
  console.log(`| The first claim of a new process | ${first.toFixed(0)} | |`);
});
