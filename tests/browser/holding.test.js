import assert from 'node:assert/strict';
import { test } from 'node:test';
import { scene } from './support/scene.js';
import { until } from './support/until.js';

const PAGE = `<style>
body { margin: 40px; }
.nav { position: relative; display: inline-block; padding: 8px; }
.panel { position: absolute; top: 100%; left: 0; padding: 12px; background: #f00; }
#css .panel { display: none; }
#css:hover .panel { display: block; }
.toast { position: fixed; right: 20px; top: 20px; padding: 12px; background: #ddd; }
.leaving { opacity: 0; }
@keyframes turn { to { rotate: 1turn; } }
.spin { display: inline-block; animation: turn 2s linear infinite; }
.still { animation-play-state: paused; }
</style>
<div class="nav" id="css">Shop<div class="panel"><a href="#a">Seeds</a></div></div>
<div class="nav" id="script" onmouseenter="this.lastChild.hidden = false" onmouseleave="this.lastChild.hidden = true">
More<div class="panel" role="menu" hidden><a href="#b" role="menuitem">Pots</a></div></div>
<h1 style="margin-top: 400px">Herbs</h1>`;

const stateOf = (page) => page.evaluate(() => [document.body.outerHTML, document.adoptedStyleSheets.length]);

async function pickIn(page, overlay, menu, item) {
  await page.locator(menu).hover();
  await page.getByText(item).hover();
  await overlay.pick(page.getByText(item), { byKey: true });
}

test('hover menus stay while the person writes, and close afterwards', async (t) => {
  const { project, page, overlay, stored } = await scene(t, PAGE);
  const coded = await stateOf(page);
  const ends = {
    Escape: () => page.keyboard.press('Escape'),
    'Let go': async () => {
      await overlay.button('Let go').click();
      await page.keyboard.press('Escape');
    },
    Send: () => overlay.write('Bigger'),
  };
  for (const [menu, item] of [
    ['#css', 'Seeds'],
    ['#script', 'Pots'],
  ]) {
    for (const [name, end] of Object.entries(ends)) {
      await pickIn(page, overlay, menu, item);
      await page.mouse.move(900, 20, { steps: 3 });
      assert.ok(await page.locator(`${menu} a`).isVisible(), `${menu} is held`);
      await end();
      await page.locator(`${menu} a`).waitFor({ state: 'hidden' });
      assert.deepEqual(await stateOf(page), coded, `${menu} after ${name}`);
    }
  }

  const agent = await project.agent();
  const told = [];
  for (const { id, fingerprint } of await stored(2)) {
    assert.doesNotMatch(JSON.stringify(fingerprint), /remarq-held/);
    const full = await until('it has its picture', async () => {
      const answer = await agent.call('get_annotation', { id });
      return answer.images && answer;
    });
    told.push(full.pageState);
  }
  assert.match(told.sort().join('\n'), /in an open menu.*\n.*in something that a `:hover` rule shows/);
});

test('a toast outlives its timer, and animations go on from where they stopped', async (t) => {
  const { page, overlay, stored } = await scene(t, `${PAGE}<b class="spin">+</b>`);
  const coded = await stateOf(page);
  const show = () =>
    page.evaluate(() => document.body.insertAdjacentHTML('beforeend', '<div class="toast"><p>Saved</p></div>'));
  const timeOfSpin = () =>
    page.locator('.spin').evaluate(async (spin) => {
      await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
      return spin.getAnimations()[0].currentTime;
    });
  await show();
  await overlay.pick(page.locator('.toast p'));
  const stoppedAt = await timeOfSpin();
  await page.locator('.toast').evaluate((toast) => toast.classList.add('leaving'));
  await page.locator('.toast').evaluate((toast) => toast.remove());
  assert.equal(await page.locator('.toast').evaluate((toast) => getComputedStyle(toast).opacity), '1');
  await overlay.button('Widen to .toast').click();
  await overlay.button('Narrow to Text').waitFor();
  assert.equal(await timeOfSpin(), stoppedAt);
  await overlay.write('Say what was saved');
  await page.locator('.toast').waitFor({ state: 'detached' });
  const [{ fingerprint }] = await stored();
  assert.deepEqual([fingerprint.held, fingerprint.styles.opacity], [{ inside: 'toast' }, undefined]);
  assert.deepEqual(await stateOf(page), coded);
  assert.ok((await timeOfSpin()) > stoppedAt);

  await show();
  await overlay.pick(page.locator('.toast p'));
  await page.locator('.toast').evaluate((toast) => toast.remove());
  await page.evaluate(() => window.Remarq.destroy());
  assert.deepEqual(await stateOf(page), coded);
  const playState = await page.locator('.spin').evaluate((spin) => {
    spin.classList.add('still');
    return spin.getAnimations().map(({ playState, playbackRate }) => [playState, playbackRate]);
  });
  assert.deepEqual(playState, [['paused', 1]], 'the page can still pause it');
});

test('a fix is compared only once the page has been given back', async (t) => {
  const { project, page, overlay, stored } = await scene(t, PAGE);
  await overlay.comment(page.getByRole('heading'), 'Red');
  const [{ id }] = await stored();
  await pickIn(page, overlay, '#css', 'Seeds');
  const agent = await project.agent();
  await agent.call('acknowledge', { id });
  await page.getByRole('heading').evaluate((heading) => heading.style.setProperty('color', 'red'));
  await agent.call('claim_fix', { id, summary: 'Red now' });
  await overlay.marker('To verify').waitFor();
  // Twice the comparer's pause.
  await page.waitForTimeout(700);
  assert.equal((await agent.call('get_annotation', { id })).comparison, undefined);
  await page.mouse.move(900, 20);
  await page.keyboard.press('Escape');
  const changes = await until('it is compared', async () => (await agent.call('get_annotation', { id })).comparison);
  assert.match(changes.join(), /color/);
});
