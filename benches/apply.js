// From a click on Apply to the edited file, in a project of 2,000 files.
import { execFileSync } from 'node:child_process';
import { watch } from 'node:fs';
import { launch } from '../tests/browser/support/launch.js';
import { OverlayDriver } from '../tests/browser/support/overlay-driver.js';
import { withScope } from '../tests/browser/support/scope.js';
import { componentFile, quantile } from './support.js';

process.env.REMARQ_BIN ??= 'target/release/remarq';
const { Project } = await import('../tests/browser/support/project.js');

const FILES = 2000;
const ROUNDS = 15;
const EDITS = [
  ['A text', 'index.html', (round) => ({ Text: `Round ${round}` })],
  ['A declaration', 'style.css', (round) => ({ 'Font size': String(30 + round) })],
];

/** Resolves with the time at which the file is replaced. */
const replacement = (folder, file) =>
  new Promise((resolve) => {
    const watcher = watch(folder, (_, name) => {
      if (name !== file) return;
      resolve(Date.now());
      watcher.close();
    });
  });

await withScope(async (scope) => {
  const project = new Project(scope, {
    'index.html': '<!doctype html><title>Shop</title><link rel="stylesheet" href="style.css">\n<h1>Shop</h1>\n',
    'style.css': 'h1 {\n  font-size: 20px;\n}\n',
  });
  for (let number = 0; number < FILES; number++)
    project.write(`src/${number % 40}/C${number}.jsx`, componentFile(number));
  execFileSync('git', ['init', '-q'], { cwd: project.folder, env: project.env });
  const { url } = await project.preview({ apply: true });
  const browser = await launch({});
  project.defer(() => browser.close());

  const page = await browser.newPage();
  const overlay = new OverlayDriver(page);
  await page.addInitScript(() =>
    addEventListener('pointerup', () => sessionStorage.setItem('clickedAt', Date.now()), true),
  );

  console.log('| Click to file | Median | p95 |\n| --- | --- | --- |');
  for (const [title, file, valuesFor] of EDITS) {
    const times = [];
    for (let round = 0; round < ROUNDS; round++) {
      await page.goto(url);
      await overlay.tryOn(page.locator('body > h1'), valuesFor(round), { position: { x: 400, y: 5 } });
      const written = replacement(project.folder, file);
      await overlay.button('Apply').click();
      const writtenAt = await written;
      await overlay.evidence.getByText('As asked').waitFor();
      times.push(writtenAt - (await page.evaluate(() => sessionStorage.getItem('clickedAt'))));
      await overlay.button('Verify').click();
    }
    console.log(`| ${title} | ${[0.5, 0.95].map((share) => `${quantile(times, share).toFixed(0)} ms`).join(' | ')} |`);
  }
});
