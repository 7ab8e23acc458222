// Records the loop for the README, with the real binary on examples/site. A script plays the person and the agent.
// Run `cargo build`, then `node scripts/recording.js`. It needs ffmpeg.
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { launch } from '../tests/browser/support/launch.js';
import { OverlayDriver } from '../tests/browser/support/overlay-driver.js';
import { Project } from '../tests/browser/support/project.js';
import { withScope } from '../tests/browser/support/scope.js';

const RESULT = fileURLToPath(new URL('../docs/images/loop.gif', import.meta.url));
const WINDOW = { width: 1100, height: 720 };
const CAPTION_HEIGHT = 56;
const GLIDE_FRAMES = 8;

/** The pointer and the caption are drawn on another page, where the overlay cannot see them. */
const STAGE = `<body style="margin:0;background:#17171c"><img style="display:block">
  <svg width="20" height="26" style="position:absolute"><path d="M1 1v19l5-4 4 8 3-1-4-8h7z" stroke="#fff"/></svg>
  <p style="margin:0;color:#fff;font:19px/${CAPTION_HEIGHT}px sans-serif;text-align:center">`;

await withScope(async (scope) => {
  const project = new Project(scope);
  execFileSync('git', ['init', '-q'], { cwd: project.folder, env: project.env });
  const { url } = await project.preview();
  const agent = await project.agent('coding-agent');
  const browser = await launch();
  const folder = mkdtempSync(join(tmpdir(), 'remarq-recording-'));
  scope.after(() => browser.close().then(() => rmSync(folder, { recursive: true })));
  const page = await browser.newPage({ viewport: WINDOW });
  const stage = await browser.newPage({ viewport: { ...WINDOW, height: WINDOW.height + CAPTION_HEIGHT } });
  const overlay = new OverlayDriver(page);
  await page.addInitScript(() => localStorage.setItem('remarq:name', '"Designer"'));
  await Promise.all([page.goto(url), stage.setContent(STAGE)]);

  const frames = [];
  let [caption, pointer] = ['Click what is wrong, and say why', { x: 700, y: 560 }];
  const show = async (seconds) => {
    const shot = (await page.screenshot({ animations: 'disabled' })).toString('base64');
    await stage.evaluate(
      ([shot, caption, { x, y }]) => {
        Object.assign(document.querySelector('svg').style, { left: `${x}px`, top: `${y}px` });
        document.querySelector('p').textContent = caption;
        return Object.assign(document.querySelector('img'), { src: `data:image/png;base64,${shot}` }).decode();
      },
      [shot, caption, pointer],
    );
    const path = join(folder, `${frames.length}.png`);
    await stage.screenshot({ path });
    frames.push(`file '${path}'\nduration ${seconds}\n`);
  };
  const press = async (target, down = 0.5) => {
    const box = await target.boundingBox();
    const [from, to] = [pointer, { x: box.x + box.width * 0.7, y: box.y + box.height * down }];
    for (let frame = 1; frame <= GLIDE_FRAMES; frame++) {
      const share = Math.sin(((frame / GLIDE_FRAMES) * Math.PI) / 2);
      pointer = { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
      await show(0.04);
    }
    await page.mouse.move(to.x, to.y);
    await show(0.5);
    await page.mouse.click(to.x, to.y);
  };

  await overlay.connection('Agent connected').waitFor();
  await show(0.8);
  await press(overlay.button('Annotate'));
  await press(page.locator('.cramped'));
  await overlay.composer.getByRole('img', { name: 'Before the fix' }).waitFor();
  for (const letters of 'Too cramped. Give it more padding.'.match(/..?/g)) {
    await page.keyboard.type(letters);
    await show(0.08);
  }
  await show(0.7);
  await page.keyboard.press('Enter');

  const { id, source, origins } = (await agent.call('claim_next')).annotation;
  const rule = origins.styles.find(({ selector }) => selector.includes('cramped'));
  const padding = rule.declarations.find((declaration) => declaration.includes('padding')).replace('|', ' ');
  await overlay.marker('In progress').waitFor();
  caption = `The agent gets your words, ${source.file}:${source.line} and ${rule.file}:${padding}`;
  await show(3.5);

  project.replace('style.css', 'padding: 2px 5px', 'padding: 12px 22px');
  await agent.call('claim_fix', { id, summary: 'Gave it the same padding as the other buttons.' });
  await overlay.marker('To verify').waitFor();
  caption = 'It makes the fix, and reports back';
  await show(1.5);
  await press(overlay.marker('To verify'));
  await overlay.evidence.getByRole('img', { name: 'After the fix' }).waitFor();
  await page.waitForLoadState('networkidle');
  caption = 'You see what changed. Only you can call it done.';
  await show(4);
  await press(overlay.button('Verify'));
  await overlay.button('Verify').waitFor({ state: 'hidden' });
  await show(1.5);

  const list = join(folder, 'frames.txt');
  writeFileSync(list, frames.join(''));
  const palette = 'split[a][b];[a]palettegen[colours];[b][colours]paletteuse=dither=none';
  const input = ['-v', 'error', '-y', '-f', 'concat', '-safe', '0', '-i', list];
  execFileSync('ffmpeg', [...input, '-vf', palette, '-fps_mode', 'vfr', '-final_delay', '150', RESULT]);
});
