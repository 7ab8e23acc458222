// What the overlay costs a page: bytes before the page is idle, and after, work while idle, and work per frame while scrolling.
import { setTimeout as pause } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { launch } from '../tests/browser/support/launch.js';
import { record, seed } from '../tests/browser/support/records.js';
import { captureAll } from '../tests/browser/support/refind.js';
import { withScope } from '../tests/browser/support/scope.js';

process.env.REMARQ_BIN ??= 'target/release/remarq';
const { Project } = await import('../tests/browser/support/project.js');

const ROWS = 2000;
const MARKERS = 200;
const FRAMES = 300;
const IDLE_MS = 10_000;

/** Five elements a row. With `inner`, the rows scroll in a box, and every marker has to be moved by script. */
function longPage(inner) {
  const row = (_, index) =>
    `<li><h2>Order ${index}</h2><span>Shelf ${index % 37}</span> <a href="#${index}">Details</a> ` +
    `<button ${index % (ROWS / MARKERS) ? '' : `data-truth="${index}"`}>Cancel</button></li>`;
  const style = inner ? 'height: 90vh; overflow: auto' : '';
  return `<!doctype html><title>Orders</title><ul style="${style}">${Array.from({ length: ROWS }, row).join('')}</ul>`;
}

/** Runs in the page, which has no script of its own: whatever is scheduled, the overlay scheduled. */
function countCallbacks() {
  window.calls = [];
  window.idleAt = Infinity;
  window.plainFrame = requestAnimationFrame.bind(window);
  for (const name of ['setTimeout', 'setInterval', 'requestAnimationFrame', 'requestIdleCallback']) {
    const schedule = window[name];
    window[name] = (callback, ...rest) =>
      schedule(
        (...given) => {
          const start = performance.now();
          if (name === 'requestIdleCallback') window.idleAt = Math.min(window.idleAt, start);
          callback(...given);
          window.calls.push(performance.now() - start);
        },
        ...rest,
      );
  }
}

async function open(browser, url) {
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  const [files, traffic] = [[], []];
  page.on('request', (request) => traffic.push(request));
  page.on('websocket', (socket) =>
    ['framesent', 'framereceived'].map((type) => socket.on(type, () => traffic.push(type))),
  );
  page.on('response', (response) => response.url().includes('/__remarq/') && files.push(response));
  await page.addInitScript(countCallbacks);
  await page.goto(url);
  await page.getByRole('button', { name: 'Connection: No agent' }).waitFor();
  /** The files asked for before the browser first reported the page idle, or all of them. */
  const kilobytes = async ({ all = false } = {}) => {
    await page.waitForLoadState('networkidle');
    await pause(1000);
    const early = await page.evaluate(() =>
      performance.getEntriesByType('resource').flatMap(({ name, startTime }) => (startTime < idleAt ? name : [])),
    );
    const counted = files.filter((file) => all || early.includes(file.url()));
    const sizes = await Promise.all(counted.map(async (file) => gzipSync(await file.body()).length));
    return `${(sizes.reduce((sum, size) => sum + size) / 1000).toFixed(1)} kB in ${sizes.length} files`;
  };
  return { page, traffic, kilobytes };
}

async function idle({ page, traffic }) {
  await pause(1000);
  await page.evaluate(() => window.calls.splice(0));
  traffic.splice(0);
  await pause(IDLE_MS);
  return `${await page.evaluate(() => window.calls.length)} timers, ${traffic.length} requests or messages`;
}

/** The time in the overlay's callbacks, and the main thread's processor time for everything, a frame. */
async function scroll(page, inner) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send('Performance.enable', { timeDomain: 'threadTicks' });
  const busy = async () =>
    (await devtools.send('Performance.getMetrics')).metrics.find(({ name }) => name === 'TaskDuration').value * 1000;
  const before = await busy();
  const calls = await page.evaluate(
    async ([frames, inner]) => {
      window.calls.splice(0);
      for (let frame = 0; frame < frames; frame++) {
        (inner ? document.querySelector('ul') : window).scrollBy(0, 60);
        await new Promise(window.plainFrame);
      }
      return window.calls;
    },
    [FRAMES, inner],
  );
  const total = ((await busy()) - before) / FRAMES;
  await devtools.detach();
  return { script: calls.reduce((sum, time) => sum + time, 0) / FRAMES, total };
}

const rows = await withScope(async (scope) => {
  const project = new Project(scope, { 'index.html': longPage(false), 'box.html': longPage(true) });
  const preview = await project.preview();
  const browser = await launch();
  scope.after(() => browser.close());

  const unmarked = await open(browser, preview.url);
  const rows = [['Before the page is idle, each file gzipped', await unmarked.kilobytes(), 'under 28 kB']];
  const captured = await unmarked.page.evaluate(captureAll, { base: `${preview.url}__remarq`, stamped: true });
  await unmarked.page.close();

  for (const [route, inner] of [
    ['/', false],
    ['/box.html', true],
  ]) {
    const records = captured.map(({ truth, fingerprint }) => record(`${inner}-${truth}`, { route, fingerprint }));
    await seed(project, preview, records);
    const marked = await open(browser, new URL(route, preview.url).href);
    const { page } = marked;
    await page
      .locator('remarq-overlay .pins .marker')
      .nth(MARKERS - 1)
      .waitFor({ state: 'attached' });
    if (!inner) {
      rows.push(['The same, on a page with markers', await marked.kilobytes(), 'under 28 kB']);
      rows.push(['All of it, fetched once the page is idle', await marked.kilobytes({ all: true }), '']);
      rows.push([`Idle for ${IDLE_MS / 1000} s, with ${MARKERS} markers`, await idle(marked), 'none']);
    }
    const withOverlay = await scroll(page, inner);
    await page.evaluate(() => Remarq.destroy());
    const without = await scroll(page, inner);
    const added = withOverlay.total - without.total;
    rows.push([
      `Scrolling ${inner ? 'a box' : 'a page'} of ${(ROWS * 5).toLocaleString('en')} elements with ${MARKERS} markers, a frame`,
      `${withOverlay.script.toFixed(2)} ms of script; ${added.toFixed(2)} ms added to the main thread`,
      'under 4 ms',
    ]);
    await page.close();
  }
  return rows;
});

console.log('| Overlay | Measured | Target |\n| --- | --- | --- |');
for (const row of rows) console.log(`| ${row.join(' | ')} |`);
