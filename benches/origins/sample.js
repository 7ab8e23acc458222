// Compares the origins of many elements with Chromium's winners, and has each certain line edited.
import { Project } from '../../tests/browser/support/project.js';
import { withScope } from '../../tests/browser/support/scope.js';
import { Chromium } from '../../tests/browser/support/styles/chromium.js';
import { generateSite } from '../../tests/browser/support/styles/generate.js';
import { declarationsIn, Probe } from '../../tests/browser/support/styles/probe.js';
import { serveStyled, show } from '../../tests/frameworks/support/styles.js';
import { Editor } from './edits.js';
import { propertyOf } from './written.js';

const ELEMENTS = 'body *:not(script, style, remarq-overlay, remarq-overlay *, #app, legend, legend *)';
const vite = (name, options) => (scope) => serveStyled(scope, name, options);

async function generated(scope) {
  const app = new Project(scope, generateSite(7, { elements: 60, rules: 25 }));
  return { app, url: (await app.preview()).url };
}

/** Each with what starts it, its path, and an element that shows that it is drawn. */
const PAGES = {
  'Plain CSS, a previewed folder': [vite('styles-plain'), '/', '.crate'],
  'A generated cascade, a previewed folder': [generated, '/', '#e0'],
  'Sass on Bootstrap, Less and modules': [vite('styles'), '/', '.plan'],
  'The same, a previewed address': [vite('styles', { preview: true }), '/', '.plan'],
  'styled-components, Emotion and MUI': [vite('styles'), '/scripts.html', '.order'],
  'Vue and Svelte blocks': [vite('styles'), '/blocks.html', '.receipt'],
  'Tailwind 4': [vite('styles'), '/tailwind.html', '.tile'],
  'Tailwind 3': [vite('styles-tailwind3'), '/', '.tile'],
};

/** A rule for bare tags that is in none of the project's files, or for every element. */
function isReset({ selector }, ownText) {
  return selector.startsWith('*') || (!/[.#]|^style$/.test(selector) && !ownText.includes(`${selector} {`));
}

/** As a line, as a library's rule, or as a utility class. */
async function isFound(page, winner, { styles, classes }) {
  const utilities = classes.flatMap(({ names }) => names.split(' '));
  if (utilities.some((name) => winner.selector.replaceAll('\\', '').startsWith(`.${name}`))) return true;
  const own = declarationsIn(styles).filter(({ on, when }) => !on && !/hover|focus|active/.test(when ?? ''));
  const properties = own.map(({ text }) => propertyOf(text));
  if (own.some(({ text, selector }) => text.startsWith('@apply') && selector === winner.selector)) return true;
  return page.evaluate(setsAny, [properties, winner.wins]);
}

/** Runs in the page. */
function setsAny([properties, longhands]) {
  const { style } = document.createElement('div');
  for (const property of properties) style.setProperty(property, 'initial');
  return longhands.some((name) => style.getPropertyValue(name));
}

/** A source that only its own build turns into the served file cannot be tried by editing it. */
const isServed = ({ file }) => !file.startsWith('scss/');

async function samplePage(scope, browser, [start, path, ready]) {
  const { app, url } = await start(scope);
  const page = await browser.newPage({ viewport: { width: 1280, height: 800 } });
  scope.after(() => page.close());
  const chromium = await Chromium.of(page);
  await show(page, url, path, ready);
  const elements = await page.$$(ELEMENTS);

  const probe = new Probe(app, page);
  const counts = { elements: elements.length, winners: 0, found: 0, certain: 0, unsure: 0, lines: 0, wrong: 0 };
  const claims = new Map();
  for (const [index, element] of elements.entries()) {
    const origins = await probe.originsOf(element);
    const ownText = origins.styles.map(({ selector, file }) => file && `${selector} {`).join();
    for (const winner of (await chromium.winners(element)).filter((one) => !isReset(one, ownText))) {
      counts.winners++;
      if (await isFound(page, winner, origins)) counts.found++;
      else console.error(`not found: ${winner.selector} { ${winner.property}: ${winner.value} }`);
    }
    const tokens = origins.tokens.map(({ value, ...token }) => ({ ...token, text: value, token: true }));
    for (const claim of [...declarationsIn(origins.styles), ...tokens].filter(({ file }) => file)) {
      counts[claim.unsure ? 'unsure' : 'certain']++;
      const key = `${claim.file}:${claim.line} ${claim.text}`;
      if (!claim.unsure && isServed(claim)) claims.set(key, [...(claims.get(key) ?? []), { ...claim, index }]);
    }
  }

  const reload = async () => {
    // Vite may be reloading the page itself just then, which refuses ours.
    await page.reload().catch(() => page.waitForLoadState().then(() => page.reload()));
    await page.locator(ready).first().waitFor();
    return page.$$(ELEMENTS);
  };
  // The overlay would only make each of the many loads slower.
  await chromium.session.send('Network.enable');
  await chromium.session.send('Network.setBlockedURLs', { urls: ['*/__remarq/*'] });
  for (const claim of await new Editor(app, page, chromium, reload).refuted(claims.values())) {
    console.error('wrong:', JSON.stringify(claim));
    counts.wrong++;
  }
  counts.lines = claims.size;
  return counts;
}

export async function sampleAll(_, browser) {
  const row = (name, { elements, winners, found, certain, unsure, lines, wrong }) =>
    `| ${[name, elements, winners, `${((100 * found) / winners).toFixed(1)}%`, certain, unsure, lines, wrong].join(' | ')} |`;
  const rows = [
    '| Page | Elements | Winners | Found | Certain | Unsure | Lines edited | Wrong |',
    `|${' --- |'.repeat(8)}`,
  ];
  const totals = {};
  const chosen = Object.entries(PAGES).filter(([name]) => new RegExp(process.env.PAGES ?? '').test(name));
  for (const [name, setup] of chosen) {
    const counts = await withScope((scope) => samplePage(scope, browser, setup));
    for (const key in counts) totals[key] = (totals[key] ?? 0) + counts[key];
    rows.push(row(name, counts));
    console.error(rows.at(-1));
  }
  return [...rows, row('All', totals)].join('\n');
}
