// Makes the pictures in docs/images, by using the real binary on examples/site as a person and an agent would.
// Run `cargo build`, then `node scripts/screenshots.js`.
import { execFileSync } from 'node:child_process';
import { renameSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launch } from '../tests/browser/support/launch.js';
import { OverlayDriver } from '../tests/browser/support/overlay-driver.js';
import { Project } from '../tests/browser/support/project.js';
import { withScope } from '../tests/browser/support/scope.js';

const IMAGES = fileURLToPath(new URL('../docs/images/', import.meta.url));
const shoot = (page, name) => page.screenshot({ path: `${IMAGES}${name}.png`, animations: 'disabled' });

await withScope(async (scope) => {
  const project = new Project(scope);
  // The board is headed by the folder's name.
  const folder = join(project.folder, '../sill');
  renameSync(project.folder, folder);
  project.folder = folder;
  execFileSync('git', ['init', '-q'], { cwd: folder, env: project.env });
  const { url } = await project.preview({ apply: true });
  const agent = await project.agent('coding-agent');
  const browser = await launch();
  scope.after(() => browser.close());
  const context = await browser.newContext({ viewport: { width: 1280, height: 800 }, deviceScaleFactor: 1.5 });
  await context.addInitScript(() => localStorage.setItem('remarq:name', '"Designer"'));
  const page = await context.newPage();
  const overlay = new OverlayDriver(page);
  await page.goto(url);

  const claim = async () => (await agent.call('claim_next')).annotation.id;
  const comment = async (selector, text, position) => {
    await overlay.startPicking();
    await page.locator(selector).first().click({ force: true, position });
    await overlay.textbox('Comment').waitFor();
    await overlay.write(text);
  };

  await overlay.startPicking();
  await page.locator('.cramped').click({ position: { x: 100, y: 3 } });
  await overlay.composer.getByRole('img', { name: 'Before the fix' }).waitFor();
  await overlay.write('This button is cramped. Give it room to breathe.');
  const cramped = await claim();
  project.replace('style.css', 'padding: 2px 5px', 'padding: 12px 22px');
  await agent.call('claim_fix', { id: cramped, summary: 'Gave it the same padding as the other buttons.' });
  await overlay.marker('To verify').click();
  await overlay.evidence.getByRole('img', { name: 'After the fix' }).waitFor();
  await overlay.button('Close').click();

  await comment('.window', 'This picture feels off', { x: 330, y: 60 });
  await agent.call('reply', { id: await claim(), message: 'Its size, or its colours?', question: true });
  await comment('h1', 'Typo: windowsill has two Ls', { x: 420, y: 20 });
  const typo = await claim();
  await comment('.sunken', 'Line this card up with the other two', { x: 250, y: 10 });
  await comment('.faint', 'Too faint to read', { x: 280, y: 5 });

  await overlay.marker('To verify').click();
  await overlay.evidence.getByRole('img', { name: 'After the fix' }).waitFor();
  await page.mouse.move(640, 20);
  await page.waitForLoadState('networkidle');
  await shoot(page, 'overlay');

  await overlay.button('Close').click();
  await agent.call('claim_fix', { id: typo, summary: 'Corrected the spelling.' });
  await Promise.all([page.waitForEvent('load'), project.replace('index.html', 'windowsil<', 'windowsill<')]);
  await overlay.marker('To verify', 3).click();
  await overlay.evidence.getByRole('listitem').first().waitFor();
  await claim();
  await page.goto(`${url}kits.html`);
  await comment('text=22.00 USD', 'Write the price as $22, like the others');
  await comment('h1', 'Less space above this heading');

  await page.goto(`${url}care.html`);
  await overlay.tryOn(page.locator('.tag').last(), { 'Padding top and bottom': '--space-1' });
  await overlay.button('All 3 like it').click();
  await overlay.button('Remove picture').click();
  await overlay.textbox('Padding left and right').fill('--space-3');
  await overlay.offer.getByText('var(--space-1) var(--space-3)').waitFor();
  await shoot(page, 'trying');
  await overlay.button('Close').click();
  await overlay.button('Discard').click();

  await page.setViewportSize({ width: 1640, height: 720 });
  await page.goto(`${url}__remarq/board/`);
  await page.getByRole('button', { name: 'This button is cramped' }).click();
  await page.getByRole('link', { name: 'Open in editor' }).waitFor();
  await page.mouse.move(800, 700);
  await page.waitForLoadState('networkidle');
  await shoot(page, 'board');
});
