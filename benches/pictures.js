// How close drawn pictures come to Chromium's own screenshots, and how long one takes.
import { launch } from '../tests/browser/support/launch.js';
import { likenessOf } from '../tests/browser/support/likeness.js';
import { withScope } from '../tests/browser/support/scope.js';
import { quantile } from './support.js';

process.env.REMARQ_BIN ??= 'target/release/remarq';
const { Project } = await import('../tests/browser/support/project.js');
const { serveStyled, show } = await import('../tests/frameworks/support/styles.js');

const ELEMENTS_A_PAGE = 12;
const WINDOWS = {
  '1280 px': { viewport: { width: 1280, height: 800 } },
  '360 px, density 2': { viewport: { width: 360, height: 720 }, deviceScaleFactor: 2 },
};
const vite = (name) => async (scope) => (await serveStyled(scope, name)).url;

/** Each with what starts it, and for each of its pages an element that shows that it is drawn. */
const APPS = [
  [async (scope) => (await new Project(scope).preview()).url, { '/': 'h1' }],
  [vite('styles-plain'), { '/': '.crate' }],
  [vite('styles'), { '/': '.plan', '/scripts.html': '.order', '/blocks.html': '.receipt', '/tailwind.html': '.tile' }],
];

/** Runs in the page. Marks elements at even steps through those that are on show. */
function markSample(count) {
  const shown = [...document.querySelectorAll('body *')].filter((element) => {
    const { width, height } = element.getBoundingClientRect();
    return width >= 8 && height >= 8 && element.checkVisibility({ visibilityProperty: true });
  });
  for (let index = 0; index < count; index++) shown[Math.floor((index * shown.length) / count)].dataset.sample = '';
}

async function sample(browser, profile, url, [path, ready]) {
  const page = await browser.newPage(profile);
  await show(page, url, path, ready);
  await page.evaluate(markSample, ELEMENTS_A_PAGE);
  const results = [];
  for (const element of await page.locator('[data-sample]').all()) results.push(await likenessOf(element, '/__remarq'));
  await page.close();
  return results;
}

const results = new Map(Object.keys(WINDOWS).map((name) => [name, []]));
const browser = await launch();
try {
  for (const [start, pages] of APPS) {
    await withScope(async (scope) => {
      const url = await start(scope);
      for (const [name, profile] of Object.entries(WINDOWS)) {
        for (const entry of Object.entries(pages))
          results.get(name).push(...(await sample(browser, profile, url, entry)));
      }
    });
  }
} finally {
  await browser.close();
}

console.log('| Window | Pictures | Pixels alike, median | Worst tenth | Worst | Time to draw, median |');
console.log('| --- | --- | --- | --- | --- | --- |');
for (const [name, all] of results) {
  const shares = all.map(({ share }) => share);
  const percents = [0.5, 0.1, 0].map((rank) => `${(Math.floor(quantile(shares, rank) * 1000) / 10).toFixed(1)}%`);
  const time = quantile(
    all.map(({ milliseconds }) => milliseconds),
    0.5,
  );
  console.log(`| ${name} | ${all.length} | ${percents.join(' | ')} | ${time.toFixed(0)} ms |`);
}
