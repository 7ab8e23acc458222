// The overlay works whatever the page names its controls, whoever listens first, and on any keyboard.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { letterOf } from '../../web/common/ui/letter.js';
import { scene } from './support/scene.js';
import { until } from './support/until.js';

const PNG = Buffer.from(
  'iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mP8z8BQDwAEhQGAhKmMIQAAAABJRU5ErkJggg==',
  'base64',
);

test('controls and images that are named after every member of a form and of the document', async (t) => {
  const { page, overlay, stored } = await scene(
    t,
    '<form id="order" class="box" style="margin:0;padding:40px"><button style="width:200px;height:40px">Pay now</button></form>',
  );
  const failures = [];
  page.on('console', (message) => message.type() === 'error' && failures.push(message.text()));
  await overlay.loadInFull();
  await page.evaluate(() => {
    const named = (node, tag) => {
      const names = [];
      for (const name in node) names.push(name);
      return names.map((name) => Object.assign(document.createElement(tag), { name, hidden: true }));
    };
    const { body, forms } = document;
    const [inputs, images] = [named(forms[0], 'input'), named(document, 'img')];
    forms[0].append(...inputs);
    body.append(...images);
  });
  for (const [index, point] of [
    [100, 65],
    [20, 20],
  ].entries()) {
    await page.keyboard.press('Alt+a');
    await page.mouse.click(...point);
    await overlay.composer.getByRole('img', { name: 'Before the fix' }).waitFor();
    await overlay.write('Wider');
    await overlay.marker('Pending', index + 1).waitFor();
  }
  const [button, form] = (await stored(2)).map(({ fingerprint }) => fingerprint);
  assert.deepEqual([button.tagName, button.textContent, form.tagName, form.id], ['button', 'Pay now', 'form', 'order']);
  assert.deepEqual(failures, []);
});

test('listeners that were on the window first take no letter, key or focus', async (t) => {
  const { page, overlay, stored } = await scene(
    t,
    `<input aria-label="Search"><p>Pay now</p><script>
      const search = document.querySelector('input');
      const types = 'keydown keypress keyup beforeinput textInput input paste focusin focus pointerdown pointerup click';
      for (const type of types.split(' ')) addEventListener(type, (event) => {
        if (event.target === search) return;
        event.preventDefault();
        event.returnValue = false;
        event.stopImmediatePropagation();
        if (event.key === 's' || type === 'focusin') search.focus();
      }, true);
    </script>`,
    { permissions: ['clipboard-read', 'clipboard-write'] },
  );
  await overlay.pick(page.locator('body > p'), { byKey: true });
  await page.keyboard.type('less space');
  await page.evaluate(() => navigator.clipboard.writeText(', please'));
  await page.keyboard.press('ControlOrMeta+v');
  await page.keyboard.press('Enter');
  assert.equal((await stored())[0].comment, 'less space, please');

  await page.locator('body > p').click({ position: { x: 5, y: 5 } });
  await page.keyboard.press('s');
  assert.ok(await page.getByLabel('Search').evaluate((field) => field.matches(':focus')), 'its own keys still work');
});

test('a shortcut is its letter on any layout', async (t) => {
  for (const [layout, event, letter] of [
    ['AZERTY', { key: 'a', code: 'KeyQ', keyCode: 65, altKey: true }, 'a'],
    ['AZERTY, where QWERTY has A', { key: 'q', code: 'KeyA', keyCode: 81, altKey: true }, 'q'],
    ['AZERTY on a Mac', { key: 'æ', code: 'KeyQ', keyCode: 65, altKey: true }, 'a'],
    ['Dvorak', { key: ';', code: 'KeyZ', keyCode: 186 }, ';'],
    ['BÉPO', { key: 'à', code: 'KeyZ' }, 'à'],
    ['Russian', { key: 'м', code: 'KeyV', keyCode: 86 }, 'v'],
    ['Greek', { key: 'Ζ', code: 'KeyZ' }, 'z'],
    ['Caps Lock', { key: 'S', code: 'KeyS' }, 's'],
    ['any', { key: 'Enter', code: 'Enter', keyCode: 13 }, 'Enter'],
  ]) {
    assert.equal(letterOf(event), letter, layout);
  }

  const { page, overlay } = await scene(t, '<p>Pay now</p>');
  const devtools = await page.context().newCDPSession(page);
  const press = (key) => devtools.send('Input.dispatchKeyEvent', { type: 'rawKeyDown', ...key });
  await press({ key: 'a', code: 'KeyQ', windowsVirtualKeyCode: 65, modifiers: 1 });
  await overlay.button('Spacing').waitFor();
  await press({ key: 'ы', code: 'KeyS', windowsVirtualKeyCode: 83 });
  assert.equal(await overlay.button('Spacing').getAttribute('aria-pressed'), 'true');
});

test('on a page that was only loaded, a comment waits for a server that has stopped', async (t) => {
  const { page, overlay, project, preview, stored } = await scene(t, '<p>Pay now</p>');
  await page.waitForLoadState('networkidle');
  await preview.kill();
  await overlay.connection('Offline').waitFor();
  await overlay.comment(page.locator('body > p'), 'Wider');
  await overlay.marker('Unsent').waitFor();
  await project.preview({ port: preview.port });
  assert.equal((await stored())[0].comment, 'Wider');
});

test("a draft's images come and go, an upload outlasts a 408, and the focus outlasts Submit drafts", async (t) => {
  const { page, overlay, project } = await scene(t, '<p>Pay now</p>');
  await overlay.comment(page.locator('body > p'), 'Like this', 'Save draft');
  await overlay.marker('Draft').click();
  await overlay.card.getByRole('button', { name: 'Remove picture' }).click();
  await overlay.card.getByRole('img').waitFor({ state: 'detached' });

  const slow = { status: 408, json: { error: 'the body did not arrive whole in time', code: 'incomplete_body' } };
  await page.route('**/images/*kind=reference', (route) => route.fulfill(slow), { times: 1 });
  await overlay.button('Edit').click();
  const choosing = page.waitForEvent('filechooser');
  await overlay.button('Attach an image').click();
  await (await choosing).setFiles(['a', 'b'].map((name) => ({ name, mimeType: 'image/png', buffer: PNG })));
  await until('both are shown', async () => (await overlay.button('Remove image').count()) === 2);
  await overlay.button('Remove image').first().click();
  await overlay.button('Close').click();

  await overlay.button('Submit drafts').press('Enter');
  await overlay.marker('Pending').click();
  assert.equal(await overlay.button('Remove image').count(), 0);
  await overlay.card.press('Escape');
  const agent = await project.agent();
  const [{ id }] = await page.evaluate(() => Remarq.getAnnotations());
  const [{ text }] = await agent.content('get_annotation', { id });
  assert.deepEqual(text.match(/(?<="kind":")(reference|before)/g), ['reference']);

  await overlay.comment(page.locator('body'), 'And this', 'Save draft');
  await overlay.button('Submit drafts').press('Enter');
  await until('Annotate has the focus', () => overlay.button('Annotate').evaluate((one) => one.matches(':focus')));

  const refusal = await page.evaluate(() => Remarq.import(new Blob([new Uint8Array(33 << 20)])).catch(String));
  assert.match(refusal, /32 MiB\. Run `remarq import`/);
});

test('an element that cannot be read can still be commented on', async (t) => {
  const { page, overlay, stored } = await scene(
    t,
    `<p>Pay now</p><script>
      CSS.escape = () => { throw new Error('Replaced by the page'); };
    </script>`,
  );
  await overlay.comment(page.locator('body > p'), 'Wider');
  const [{ fingerprint }] = await stored();
  assert.deepEqual([fingerprint.tagName, fingerprint.domPath], ['p', '']);
  assert.match(fingerprint.sourceLocation, /^index.html:1:/);
});
