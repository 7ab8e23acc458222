// A page of 10,000 rules: how long gathering takes, and whether the composer waits for it.
import { OverlayDriver } from '../../tests/browser/support/overlay-driver.js';
import { Project } from '../../tests/browser/support/project.js';

const RULES = 10_000;
const DEPTH = 15;
const ROUNDS = 9;

function largeSite() {
  const forms = [
    (name) => `.${name} { padding: 4px; color: var(--ink) }`,
    (name) => `.${name}:hover, .${name}:focus { color: red }`,
    (name) => `.${name} > li a { margin: 1px }`,
    (name) => `@media (min-width: 600px) { .level-3 .${name} { display: flex } }`,
    (name) => `.${name}[data-open]::before { content: "" }`,
  ];
  const rules = Array.from({ length: RULES }, (_, index) => forms[index % forms.length](`c${index}`));
  const opening = Array.from({ length: DEPTH }, (_, level) => `<div class="level-${level} c${level * 5}">`);
  const target = '<button class="c100 c101 c103">Buy</button>';
  return {
    'index.html': `<!doctype html><title>Large</title><link rel="stylesheet" href="a.css">${opening.join('')}${target}`,
    'a.css': `:root { --ink: #222 }\n${rules.join('\n')}`,
  };
}

/** Runs in the page. */
async function gather(element) {
  const { readCascade } = await import('/__remarq/overlay/origins/read.js');
  const start = performance.now();
  if (!readCascade(element).rules.length) throw new Error('nothing was gathered');
  return performance.now() - start;
}

/** From the press on the element to the first frame after the comment box has the focus. */
async function openComposer(page) {
  const overlay = new OverlayDriver(page);
  await overlay.startPicking();
  await page.evaluate(() => {
    let start;
    const isOpen = () => document.querySelector('remarq-overlay').shadowRoot.activeElement?.localName === 'textarea';
    window.opened = new Promise((resolve) => {
      const look = () => {
        start ??= window.pressed;
        if (isOpen()) resolve(performance.now() - start);
        else requestAnimationFrame(look);
      };
      look();
    });
  });
  await page.getByText('Buy').click({ force: true });
  return page.evaluate(() => window.opened);
}

async function median(browser, url, measure) {
  const times = [];
  for (let round = 0; round < ROUNDS; round++) {
    const page = await browser.newPage();
    await page.addInitScript(() => addEventListener('pointerdown', () => (window.pressed = performance.now()), true));
    await page.goto(url);
    await page.getByRole('button', { name: 'Connection: No agent' }).waitFor();
    times.push(await measure(page));
    await page.close();
  }
  times.sort((a, b) => a - b);
  return `${times[ROUNDS >> 1].toFixed(1)} ms | ${times.at(-1).toFixed(1)} ms`;
}

export async function timeLargePage(scope, browser) {
  const { url } = await new Project(scope, largeSite()).preview();
  const rows = [`| On a fresh page of 10,000 rules | Median of ${ROUNDS} | Slowest |`, '| --- | --- | --- |'];
  rows.push(`| The composer opens | ${await median(browser, url, openComposer)} |`);
  // With `REMARQ_BIN` set to a release from before origins, the row above is the one to compare with.
  const canGather = (await fetch(new URL('/__remarq/overlay/origins/read.js', url))).ok;
  const gathering = canGather && (await median(browser, url, (page) => page.getByText('Buy').evaluate(gather)));
  return [...rows, `| Gathering | ${gathering || 'not in this build | '} |`].join('\n');
}
