import assert from 'node:assert/strict';
import { test } from 'node:test';
import { EDITS, PAGE } from './fixtures/page-edits.js';
import { visit } from './support/browser.js';
import { Project } from './support/project.js';
import { captureAll, locateAll } from './support/refind.js';
import { scene } from './support/scene.js';

test('after each kind of edit, elements are found again and none is mistaken for another', async (t) => {
  const edits = Object.entries(EDITS);
  assert.ok(edits.length >= 30);
  const project = new Project(t, {
    'index.html': PAGE,
    ...Object.fromEntries(edits.map(([, edit], index) => [`${index}.html`, edit(PAGE)])),
  });
  const { url } = await project.preview();
  const { page } = await visit(t, url);
  const base = `${url}__remarq`;
  const captured = [];
  for (const stamped of [true, false]) captured.push(...(await page.evaluate(captureAll, { base, stamped })));
  // As stored by a release that recorded no lineup.
  const earlier = captured.filter(({ fingerprint }) => fingerprint.sourceLocation);
  captured.push(
    ...earlier.map(({ truth, fingerprint }) => ({ truth, fingerprint: { ...fingerprint, lineup: undefined } })),
  );

  const counts = { refound: 0, detached: 0, gone: 0, wrong: 0 };
  for (const [index, [name, edit]] of edits.entries()) {
    assert.notEqual(edit(PAGE), PAGE, `"${name}" changes the page`);
    const markup = await (await fetch(`${url}${index}.html`)).text();
    await page.evaluate((markup) => document.body.replaceWith(Document.parseHTMLUnsafe(markup).body), markup);
    const results = await page.evaluate(locateAll, { base, captured });
    for (const { outcome } of results) counts[outcome]++;
    const among = (...outcomes) => results.filter(({ outcome }) => outcomes.includes(outcome));
    assert.deepEqual(among('wrong'), [], name);
    // Each edit by itself, so that the many elements which most edits leave alone cannot hide a bad one.
    assert.ok(
      among('refound').length >= 0.95 * among('refound', 'detached').length,
      `${name}: ${JSON.stringify(among('detached'))}`,
    );
  }
  t.diagnostic(`${edits.length} edits: ${JSON.stringify(counts)}`);
  assert.ok(counts.gone > 0, 'some edits remove elements');
});

test('form values stay in the page, and what looks private is masked', async (t) => {
  const secrets = [
    'hunter2',
    'typed text',
    'a private note',
    'editable words',
    'Chosen option',
    'ada@example.com',
    '4242 4242',
    'a1B2c3D4e5F6g7H8i9J0',
  ];
  const { page, overlay, stored } = await scene(
    t,
    `<form class="Form_box__x8Kq2 css-1q2w3e4" style="padding: 30px">
      <input type="password" value="hunter2"> <input value="typed text"> <textarea>a private note</textarea>
      <div contenteditable>editable words</div> <select><option>Chosen option</option></select>
      <p>ada@example.com paid with 4242 4242 4242 4242, key sk_live_a1B2c3D4e5F6g7H8i9J0</p>
    </form>`,
  );
  await page.evaluate(() => history.replaceState(null, '', '?token=hunter2&to=ada@example.com#access_token=hunter2'));
  await page.locator('form').selectText();
  await overlay.startPicking();
  await page.locator('form').click({ position: { x: 5, y: 5 } });
  for (const field of ['[type=password]', '[contenteditable]'])
    await page.locator(field).click({ modifiers: ['Shift'], force: true });
  await overlay.write('Tidy this');

  const [annotation] = await stored();
  const { textContent, selection, stableClasses, also } = annotation.fingerprint;
  assert.equal(also.length, 2);
  assert.deepEqual(
    secrets.filter((secret) => JSON.stringify(annotation).includes(secret)),
    [],
  );
  assert.equal(textContent, '[email] paid with [card], key [secret]');
  assert.equal(selection, textContent);
  assert.deepEqual(stableClasses, ['Form_box']);
});
