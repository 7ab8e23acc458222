// How long the board takes from the start of navigation until six columns, one of each kind, show their annotations.
import { execFileSync } from 'node:child_process';
import { setTimeout as sleep } from 'node:timers/promises';
import { launch } from '../tests/browser/support/launch.js';
import { record, request } from '../tests/browser/support/records.js';
import { withScope } from '../tests/browser/support/scope.js';

process.env.REMARQ_BIN ??= 'target/release/remarq';
const { BINARY, Project } = await import('../tests/browser/support/project.js');

const SIZES = [10_000, 100_000];
const VISITS = 9;
/** As many as agents are at work on, which does not grow with the store. */
const IN_PROGRESS = 200;
const STATUSES = ['pending', 'fixed_unverified', ...Array(7).fill('verified'), 'dismissed'];
const SUBJECTS = ['padding', 'contrast', 'alignment', 'wording', 'border', 'shadow', 'margin'];
const SOURCES = [
  { kind: 'status', status: ['pending', 'fixed_unverified'] },
  { kind: 'question' },
  { kind: 'search', query: 'padding' },
  { kind: 'route', route: '/page/7' },
  { kind: 'file', file: 'Part12' },
  { kind: 'user', name: 'Author 3' },
];

const numbered = (_, index) =>
  record(`ann-${index}`, {
    comment: `The ${SUBJECTS[index % SUBJECTS.length]} of this element does not match the design (${index})`,
    status: index < IN_PROGRESS ? 'in_progress' : STATUSES[index % STATUSES.length],
    author: `Author ${index % 11}`,
    route: `/page/${index % 53}`,
    timestamp: 1e12 + index * 1000,
    fingerprint: { sourceLocation: `src/Part${index % 301}.tsx:${1 + (index % 90)}:4`, textContent: 'Save changes' },
  });

/** Runs in the page. Resolves after the frame that first shows an annotation in every column. */
function noteWhenUsable(columns) {
  window.usable = new Promise((resolve) => {
    const watcher = new MutationObserver(() => {
      if (document.querySelectorAll('.annotation:first-child').length < columns) return;
      watcher.disconnect();
      // Not a timer, which would wait behind those that draw the annotations below the fold.
      requestAnimationFrame(() => scheduler.postTask(() => resolve(performance.now()), { priority: 'user-blocking' }));
    });
    watcher.observe(document, { childList: true, subtree: true });
  });
}

async function measure(scope, size) {
  const project = new Project(scope, {});
  project.write('import.json', JSON.stringify({ version: 1, annotations: Array.from({ length: size }, numbered) }));
  execFileSync(BINARY, ['import', 'import.json'], { cwd: project.folder, env: project.env, stdio: 'ignore' });
  const agent = await project.agent();
  for (let count = 0; count < 20; count++) {
    await agent.call('reply', { id: `ann-${count}`, message: 'By how much?', question: true });
  }
  await agent.leave();
  const preview = await project.preview();
  const columns = SOURCES.map((source) => ({ id: source.kind, title: source.kind, connectionId: 'local', source }));
  await request(project, preview, 'PUT', '/decks/six', { deck: { id: 'six', title: 'Six', columns } });

  const browser = await launch();
  scope.after(() => browser.close());
  const page = await browser.newPage({ viewport: { width: 1920, height: 1080 } });
  await page.addInitScript(noteWhenUsable, SOURCES.length);
  const times = [];
  for (let visit = 0; visit <= VISITS; visit++) {
    // On two cores, the browser's own start and the last visit's ending would count against this one.
    await page.goto('about:blank');
    await sleep(visit ? 1500 : 5000);
    await page.goto(`${preview.url}__remarq/board/`);
    times.push(await page.evaluate(() => window.usable));
  }
  const [first, ...later] = times;
  later.sort((a, b) => a - b);
  return [later[Math.floor(VISITS / 2)], later.at(-1), first];
}

console.log(`| Stored | Six columns usable, median of ${VISITS} | Slowest | First visit |`);
console.log('| --- | --- | --- | --- |');
for (const size of SIZES) {
  const times = await withScope((scope) => measure(scope, size));
  console.log(`| ${size.toLocaleString('en')} | ${times.map((time) => `${Math.round(time)} ms`).join(' | ')} |`);
}
