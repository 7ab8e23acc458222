import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { build } from 'vite';
import { html, scene } from './support/scene.js';
import { until } from './support/until.js';

let bundling;
async function radixSite() {
  const input = fileURLToPath(new URL('fixtures/radix-app.js', import.meta.url));
  bundling ??= build({ configFile: false, logLevel: 'error', build: { write: false, rolldownOptions: { input } } });
  const [{ code }] = (await bundling).output;
  return { 'index.html': html('<main></main><script type="module" src="app.js"></script>'), 'app.js': code };
}

test('a Radix dialog stays open, and its focus trap does not take the typing', async (t) => {
  const { page, overlay, stored } = await scene(t, await radixSite());
  await page.getByRole('button', { name: 'Edit profile' }).click();
  const input = page.getByRole('textbox', { name: 'Nickname' });
  await overlay.pick(input);
  await overlay.textbox('Comment').click();
  await overlay.write('Make it wider');
  assert.equal((await stored())[0].comment, 'Make it wider');
  assert.equal(await input.inputValue(), '');

  await overlay.marker('Pending').click();
  await overlay.card.press('Escape');
  await overlay.card.waitFor({ state: 'detached' });
  assert.ok(await page.getByRole('dialog', { name: 'Profile' }).isVisible());
});

for (const byKey of [true, false]) {
  test(`a Radix menu stays open and its item is not chosen, starting by ${byKey ? 'key' : 'click'}`, async (t) => {
    const { page, overlay, stored } = await scene(t, await radixSite());
    await page.getByRole('button', { name: 'Options' }).click();
    const item = page.getByRole('menuitem', { name: 'Archive' });
    await overlay.pick(item, { byKey });
    await overlay.write('Rename this');
    const [{ comment, fingerprint }] = await stored();
    assert.deepEqual([comment, fingerprint.textContent], ['Rename this', 'Archive']);
    assert.ok(await item.isVisible());
    assert.equal(await page.title(), 'Test');
  });
}

test('the page hears no press, key or focus of a pick and a comment', async (t) => {
  const { page, overlay, stored } = await scene(
    t,
    `<button onclick="heard.push('onclick')">Buy</button> <a href="/gone">Leave</a> <input type="checkbox">
    <script>
      window.heard = [];
      for (const type of ['keydown', 'keyup', 'input', 'pointerdown', 'mousedown', 'pointerup', 'click', 'focusin']) {
        for (const capture of [true, false]) document.addEventListener(type, () => heard.push(type), capture);
      }
    </script>`,
  );
  for (const target of ['body > button', 'a', 'input']) await overlay.comment(page.locator(target), 'modal');
  await stored(3);
  assert.deepEqual(await page.evaluate(() => [heard, location.pathname]), [[], '/']);
  assert.equal(await page.locator('input').isChecked(), false);

  await page.locator('body > button').click({ position: { x: 2, y: 18 } });
  assert.ok((await page.evaluate(() => heard)).includes('onclick'), 'afterwards the page works as before');
});

test('the Enter that confirms a composition does not send', async (t) => {
  const { page, overlay, stored } = await scene(t, '<h1>Shop</h1>');
  await overlay.pick(page.locator('h1'));
  const input = await page.context().newCDPSession(page);
  await input.send('Input.imeSetComposition', { text: 'ふとく', selectionStart: 3, selectionEnd: 3 });
  await input.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', key: 'Enter', windowsVirtualKeyCode: 229 });
  await input.send('Input.insertText', { text: '太く' });
  await page.keyboard.press('Shift+Enter');
  await page.keyboard.insertText('して');
  await page.keyboard.press('Enter');
  assert.equal((await stored())[0].comment, '太く\nして');
});

test("the page's CSS does not change how the overlay looks", async (t) => {
  const { page, overlay } = await scene(t, '<h1>Shop</h1>');
  await overlay.pick(page.locator('h1'));
  await overlay.button('Remove picture').waitFor();
  const looks = () =>
    page.evaluate(() => {
      const { shadowRoot } = document.querySelector('remarq-overlay');
      for (const animation of shadowRoot.getAnimations()) animation.finish();
      return [...shadowRoot.querySelectorAll('.toolbar, .toolbar *, .popup, .popup *')].map((element) => {
        const { font, color, backgroundColor, letterSpacing, textAlign, width, height } = getComputedStyle(element);
        return [font, color, backgroundColor, letterSpacing, textAlign, width, height].join();
      });
    });
  const plain = await looks();
  const template = `:root { font: 30px/3 serif; color-scheme: light dark; color: red; letter-spacing: 2px; text-align: center }
    body { display: flex; place-items: center } button { padding: 1em; background: #1a1a1a }`;
  for (const content of [template, '* { all: unset !important }']) {
    await page.addStyleTag({ content });
    assert.deepEqual(await looks(), plain);
  }
});

test('a marker leaves and returns with its route, by hash and by history', async (t) => {
  const { page, overlay } = await scene(t, '<h1>Shop</h1>');
  await page.evaluate(() => location.assign('#/a'));
  await overlay.comment(page.locator('h1'), 'On a');
  const marker = overlay.marker('Pending');
  await marker.waitFor();
  for (const leave of [() => location.assign('#/b'), () => history.pushState(null, '', '/b')]) {
    await page.evaluate(leave);
    await marker.waitFor({ state: 'detached' });
    await page.goBack();
    await marker.waitFor();
  }
});

test('a marker follows a resize and a re-render, and is listed as detached when its element goes', async (t) => {
  const row = (name) => `<li>${name} <button>Remove</button></li>`;
  const { page, overlay } = await scene(
    t,
    `<ul style="margin: 80px 30%">${['Basil', 'Mint', 'Sage'].map(row).join('')}</ul>`,
  );
  const render = (...names) =>
    page.locator('body ul').evaluate((list, rows) => Object.assign(list, { innerHTML: rows }), names.map(row).join(''));
  const target = page.locator('li', { hasText: 'Mint' }).getByRole('button');
  await overlay.comment(target, 'Too loud');

  await page.setViewportSize({ width: 1210, height: 700 });
  await until('the marker follows the resize', () => overlay.pointsAt(overlay.marker('Pending'), target));
  await render('Dill', 'Sage', 'Basil', 'Mint');
  await until('the marker follows its row', () => overlay.pointsAt(overlay.marker('Pending'), target));
  await render('Dill', 'Sage', 'Basil', 'Thyme');
  await overlay.detached.getByRole('button').waitFor();
  await overlay.button(/^All annotations/).click();
  await overlay.list.getByRole('group', { name: 'Detached' }).getByText('Too loud').waitFor();
});
