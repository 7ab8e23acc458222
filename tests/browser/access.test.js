import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from './support/axe.js';
import { visit } from './support/browser.js';
import { Project } from './support/project.js';
import { record, seed } from './support/records.js';
import { scene } from './support/scene.js';
import { until } from './support/until.js';

for (const colorScheme of ['light', 'dark']) {
  test(`axe-core finds no violation in the ${colorScheme} overlay`, async (t) => {
    const { project, preview, page, overlay, stored } = await scene(t, undefined, { colorScheme });
    const check = () => assertAccessible(page, 'remarq-overlay');
    await overlay.startPicking();
    await overlay.button('Spacing').click();
    await page.locator('.cramped').hover();
    await check();
    await page.locator('.cramped').click();
    await page.keyboard.type('Roomier');
    await check();
    await overlay.write('');

    const [{ id }] = await stored();
    await seed(
      project,
      preview,
      ['draft', 'in_progress', 'verified', 'dismissed'].map((status) => record(status, { status })),
    );
    const agent = await project.agent();
    await agent.call('reply', { id, message: 'How much?', question: true });
    await overlay.marker('Needs an answer', '\\d').click();
    await check();
    project.replace('style.css', 'padding: 2px 5px', 'padding: 9px');
    await agent.call('claim_fix', { id, summary: 'More padding' });
    await overlay.button('Cancel').click();
    await overlay.evidence.getByText('9px', { exact: true }).waitFor();
    await check();
    for (const opener of [/^All annotations/, /^Connection/]) {
      await overlay.button(opener).click();
      await check();
    }
  });
}

test('the whole loop works by keyboard, and a change of status is announced', async (t) => {
  const { project, page, overlay, stored } = await scene(t);
  const tabTo = async (control) => {
    for (let presses = 0; !(await control.evaluate((element) => element.matches(':focus'))); presses++) {
      assert.ok(presses < 20, 'Tab reaches the control');
      await page.keyboard.press('Tab');
    }
  };
  await tabTo(page.getByRole('link', { name: 'Choose a kit' }));
  await overlay.startPicking({ byKey: true });
  await page.keyboard.press('Enter');
  await page.keyboard.type('Roomier\n');
  const [{ id, fingerprint }] = await stored();
  assert.equal(fingerprint.textContent, 'Choose a kit');

  await (await project.agent()).call('claim_fix', { id });
  await page.getByRole('status').getByText('Annotation 1: To verify').waitFor();
  await tabTo(overlay.marker('To verify'));
  await page.keyboard.press('Enter');
  await tabTo(overlay.button('Verify'));
  await page.keyboard.press('Enter');
  await overlay.marker('Verified').waitFor();
  await page.keyboard.press('Escape');
  assert.ok(await overlay.marker('Verified').evaluate((marker) => marker.matches(':focus')), 'focus returns');
});

test('by touch on a 360 px screen, everything stays in view', async (t) => {
  const phone = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true, reducedMotion: 'reduce' };
  const { page, overlay, stored } = await scene(t, undefined, phone);
  const assertInView = async (part) => {
    const { x, y, width, height } = await part.boundingBox();
    assert.ok(x >= 0 && y >= 0 && x + width <= 360 && y + height <= 640);
    assert.equal(await part.evaluate((element) => getComputedStyle(element).animationName), 'none');
  };
  await overlay.button('Annotate').tap();
  await page.getByText('Pick an element').waitFor();
  await page.getByRole('link', { name: 'Kits' }).tap();
  await assertInView(overlay.composer);
  await page.keyboard.type('Too small to tap');
  await overlay.button('Send').tap();
  assert.equal((await stored())[0].viewport, '360x640');
  await overlay.marker('Pending').tap();
  for (const part of [overlay.card, overlay.marker('Pending'), page.getByRole('group', { name: 'remarq' })])
    await assertInView(part);
  assert.deepEqual(await page.evaluate(() => [location.pathname, document.documentElement.scrollWidth]), ['/', 360]);
});

test('on a small screen a long card leaves its element in view', async (t) => {
  const body = '<h1 style="margin-top: 320px">Shop</h1>';
  const { page, overlay } = await scene(t, body, { viewport: { width: 360, height: 640 }, reducedMotion: 'reduce' });
  await overlay.pick(page.locator('h1'));
  await page.keyboard.insertText('Line\n'.repeat(20));
  await overlay.write('End');
  await overlay.marker('Pending').click();
  await until('the card is above the heading', async () => {
    const [card, heading] = [await overlay.card.boundingBox(), await page.locator('h1').boundingBox()];
    return card.y >= 0 && card.y + card.height <= heading.y;
  });
});

test('the toolbar moves by drag and by key, and stays there', async (t) => {
  const { page, overlay } = await scene(t);
  const grip = overlay.button('Move toolbar');
  const corner = async () => {
    const { x, y } = await grip.boundingBox();
    return [y < 400 ? 'top' : 'bottom', x < 640 ? 'left' : 'right'].join(' ');
  };
  await overlay.loadInFull();
  await grip.hover();
  await page.mouse.down();
  await page.mouse.move(200, 200, { steps: 4 });
  await page.mouse.up();
  assert.equal(await corner(), 'top left');
  await grip.press('Enter');
  await page.getByRole('status').getByText('top right').waitFor();
  await page.reload();
  assert.equal(await corner(), 'top right');
});

test('under --lan a phone is paired by a code that works once, and an unpaired one gets nothing', async (t) => {
  const project = new Project(t);
  const preview = await project.preview({ lan: true });
  await seed(project, preview, [record('private')]);
  const links = () => preview.stderr().match(/http:\S+#code=\S+/g) ?? [];
  const link = await until('a pairing link is shown', () => links()[0]);
  const { origin } = new URL(link);
  assert.match(preview.stderr(), /[▀▄█]{5}/, 'as a QR code too');
  assert.ok(!preview.stderr().includes(JSON.parse(project.read('.remarq/config.json')).token));

  const phone = await visit(t, link);
  await phone.overlay.connection('No agent').waitFor();
  assert.equal(phone.page.url(), `${origin}/`);
  await phone.overlay.comment(phone.page.locator('h1'), 'From the phone');
  await phone.overlay.marker('Pending', 2).waitFor();

  await until('a new code is shown', () => links().length === 2);

  const stranger = await visit(t, link);
  await stranger.page.getByRole('alert').getByText('was used already').waitFor();
  await assertAccessible(stranger.page);
  await stranger.page.goto(origin);
  await stranger.overlay.connection('Not paired').waitFor();
  assert.deepEqual(await stranger.page.evaluate(() => Remarq.getAnnotations()), []);
  await stranger.overlay.comment(stranger.page.locator('h1'), 'From a stranger');
  await stranger.overlay.connection('Not paired, 1 unsent').waitFor();
  assert.equal((await (await project.agent()).call('list_annotations')).total, 2);
});
